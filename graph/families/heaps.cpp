// nim, subtract and allbut: one heap that never splits, as a Box with one axis. Moves that run on
// to the whole heap are a ray, and only the others are listed.
#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/units.hpp"
#include "gamesum/error.hpp"
#include "graph/families/parsed_term.hpp"
#include "graph/families/term_arguments.hpp"
#include "graph/model/box.hpp"

namespace gamesum {
namespace {

// What may be taken from a heap of up to `size`: the members of `set`, or all other numbers.
struct Takes {
  std::uint64_t size;
  NumberSet set;
  bool all_but;

  void for_each_interval(FunctionRef<void(Interval)> visit) const {
    if (!all_but) {
      set.for_each_interval_up_to(size, visit);
      return;
    }
    std::uint64_t next = 1;
    set.for_each_interval_up_to(size, [&](Interval barred) {
      if (next < barred.least) visit({next, barred.least - 1});
      next = barred.most + 1;
    });
    if (next <= size) visit({next, size});
  }

  [[nodiscard]] bool is_ray(Interval takes) const {
    return takes.most == size && (all_but || takes.least < size);
  }

  [[nodiscard]] std::uint64_t most_listed() const {
    if (!set.is_finite()) return all_but ? size : set.count_up_to(size);
    std::uint64_t count = 0;
    for_each_interval([&](Interval takes) {
      if (!is_ray(takes)) count += takes.most - takes.least + 1;
    });
    return count;
  }
};

BoxRule heap_box_rule(const Takes& takes, const Resources& resources) {
  constexpr std::size_t moves_between_polls = 1 << 16;
  BoxRule rule{.sizes = {takes.size + 1}};
  rule.moves.reserve(takes.most_listed());
  takes.for_each_interval([&](Interval next) {
    if (takes.is_ray(next)) {
      rule.rays.push_back({{static_cast<std::int64_t>(next.least)}, {1}});
      return;
    }
    for (std::uint64_t take = next.least; take <= next.most; ++take) {
      if (rule.moves.size() % moves_between_polls == 0) resources.poll();
      rule.moves.push_back(static_cast<std::int64_t>(take));
    }
  });
  return rule;
}

ParsedTerm heap_term(std::string notation, const Takes& takes) {
  const auto footprint = [takes] {
    return Footprint{.positions = static_cast<double>(takes.size) + 1,
                     .bytes = static_cast<double>(takes.most_listed()) * sizeof(std::int64_t)};
  };
  const auto build = [takes, notation](const Resources& resources) {
    if (const std::uint64_t moves = takes.most_listed(); moves > limits::heap_moves) {
      throw TooLarge(fmt::format("{} has up to {} moves to list, and the limit is {}", notation,
                                 with_commas(moves), with_commas(limits::heap_moves)));
    }
    return std::make_shared<const Box>(heap_box_rule(takes, resources));
  };
  const HeapRule rule = takes.all_but ? HeapRule(AllButRule{takes.set}) : SubtractRule{takes.set};
  return {std::move(notation), 1, Heap{takes.size, rule}, footprint, build};
}

ParsedTerm parse_nim(TermArguments& arguments) {
  const std::uint64_t size = arguments.size("n");
  return heap_term(fmt::format("nim({})", size), {size, {}, true});
}

template <bool all_but>
ParsedTerm parse_heap_with_set(TermArguments& arguments) {
  const Takes takes{arguments.size("n"), arguments.number_set(arguments.required("S")), all_but};
  return heap_term(
      fmt::format("{}({},{})", all_but ? "allbut" : "subtract", takes.size, takes.set.notation()),
      takes);
}

}  // namespace

extern constexpr Family nim_family{"nim(n)", "A heap of n: take any positive number.", "nim(7)",
                                   parse_nim};

extern constexpr Family subtract_family{"subtract(n, S)", "A heap of n: take a number in S.",
                                        "subtract(20, {1,3,4})", parse_heap_with_set<false>};

extern constexpr Family allbut_family{"allbut(n, S)",
                                      "A heap of n: take a positive number that is not in S.",
                                      "allbut(20, {2,3,7})", parse_heap_with_set<true>};

}  // namespace gamesum
