// nim, subtract and allbut: one heap that never splits, as a Box with one axis. Moves that run on
// to the whole heap are a ray, and only the others are listed.
#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/units.hpp"
#include "gamesum/error.hpp"
#include "graph/families/term_arguments.hpp"
#include "graph/model/box.hpp"

namespace gamesum {
namespace {

bool is_ray(const TakeRule& rule, std::uint64_t size, Interval takes) {
  return takes.most == size && (rule.all_but || takes.least < size);
}

std::uint64_t most_listed(const TakeRule& rule, std::uint64_t size) {
  if (!rule.set.is_finite()) return rule.all_but ? size : rule.set.count_up_to(size);
  std::uint64_t count = 0;
  rule.for_each_interval(size, [&](Interval takes) {
    if (!is_ray(rule, size, takes)) count += takes.most - takes.least + 1;
  });
  return count;
}

BoxRule heap_box_rule(const TakeRule& rule, std::uint64_t size, const Resources& resources) {
  constexpr std::size_t moves_between_polls = 1 << 16;
  BoxRule box{.sizes = {size + 1}};
  box.moves.reserve(most_listed(rule, size));
  rule.for_each_interval(size, [&](Interval takes) {
    if (is_ray(rule, size, takes)) {
      box.rays.push_back({{static_cast<std::int64_t>(takes.least)}, {1}});
      return;
    }
    for (std::uint64_t take = takes.least; take <= takes.most; ++take) {
      if (box.moves.size() % moves_between_polls == 0) resources.poll();
      box.moves.push_back(static_cast<std::int64_t>(take));
    }
  });
  return box;
}

ParsedTerm heap_term(const std::string& notation, const TakeRule& rule, std::uint64_t size) {
  const std::uint64_t moves = most_listed(rule, size);
  const auto build = [=](const Resources& resources) {
    if (moves > limits::heap_moves) {
      throw TooLarge(fmt::format("{} has up to {} moves to list, and the limit is {}", notation,
                                 with_commas(moves), with_commas(limits::heap_moves)));
    }
    return std::make_shared<const Box>(heap_box_rule(rule, size, resources));
  };
  const Footprint footprint{.positions = static_cast<double>(size) + 1,
                            .bytes = static_cast<double>(moves) * sizeof(std::int64_t)};
  return {notation, 1, Heap{size, rule}, [=] { return footprint; }, build};
}

ParsedTerm parse_nim(TermArguments& arguments) {
  const std::uint64_t size = arguments.size("n");
  return heap_term(fmt::format("nim({})", size), {.all_but = true}, size);
}

template <bool all_but>
ParsedTerm parse_heap_with_set(TermArguments& arguments) {
  const std::uint64_t size = arguments.size("n");
  const NumberSet set = arguments.number_set(arguments.required("S"));
  return heap_term(fmt::format("{}({},{})", all_but ? "allbut" : "subtract", size, set.notation()),
                   {set, all_but}, size);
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
