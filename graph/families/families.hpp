#pragma once

#include <span>
#include <string_view>

namespace gamesum {

class TermArguments;
struct ParsedTerm;

// A kind of term. The notation, its errors, the help and `gamesum games` all follow from these.
struct Family {
  std::string_view signature;  // "subtract(n, S)"
  std::string_view summary;
  std::string_view example;
  ParsedTerm (*parse)(TermArguments&);

  [[nodiscard]] constexpr std::string_view name() const {
    return signature.substr(0, signature.find('('));
  }
};

[[nodiscard]] std::span<const Family> families();

// What S may be in a signature, for the help.
inline constexpr std::string_view set_spellings =
    "{1,3,4}, {1..4}, a mix of both, squares, primes, fibonacci, factorials or powers(2)";

}  // namespace gamesum
