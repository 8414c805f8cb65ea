// PEGTL rules that say what is wrong with a text.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <tao/pegtl.hpp>

namespace gamesum::grammar {

namespace peg = tao::pegtl;
using Input = peg::memory_input<peg::tracking_mode::lazy>;

template <std::size_t size>
struct Cause {
  std::array<char, size> letters{};

  // NOLINTNEXTLINE(*-avoid-c-arrays): only so does a literal show its size
  constexpr Cause(const char (&text)[size]) { std::copy_n(text, size, letters.begin()); }
};

// Hands the place and the cause to the parser's state, whose `fail` throws.
template <Cause cause>
struct Fail : peg::failure {
  template <peg::apply_mode, peg::rewind_mode, template <class...> class, template <class...> class>
  static bool match(const Input& input, const auto& state) {
    state.fail(input.current(), cause.letters.data());
    return false;
  }
};

template <class Rule, Cause cause>
struct Expect : peg::sor<Rule, Fail<cause>> {};

}  // namespace gamesum::grammar
