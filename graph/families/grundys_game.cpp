#include <algorithm>

#include "graph/families/splitting.hpp"
#include "graph/families/term_arguments.hpp"

namespace gamesum {
namespace {

class UnequalSplits final : public SplitRule {
 public:
  [[nodiscard]] bool any_move(std::uint64_t heap, SplitTest test) const override {
    return any_split(heap, 1, test);
  }

  // Played backwards, a largest heap swallows a smaller one and then all the others. So every
  // partition is reached, unless it has several heaps and none is smaller than another.
  [[nodiscard]] SplitReach reach_from(std::uint64_t heap) const override {
    return {.most_heaps = std::max<std::uint64_t>(heap, 1),
            .admits = [heap](std::uint64_t, std::uint64_t tokens) { return tokens == heap; },
            .never_all_equal = true};
  }
};

ParsedTerm parse_grundys_game(TermArguments& arguments) {
  return splitting_term(arguments, "grundys_game(", GrundysGameRule{},
                        std::make_shared<UnequalSplits>());
}

}  // namespace

extern constexpr Family grundys_game_family{
    "grundys_game(n, all=false)", "Heaps, from one of n: split a heap into two of different sizes.",
    "grundys_game(20)", parse_grundys_game};

}  // namespace gamesum
