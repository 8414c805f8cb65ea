#include "graph/families/splitting.hpp"
#include "graph/families/term_arguments.hpp"

namespace gamesum {
namespace {

class LaskerSplits final : public SplitRule {
 public:
  [[nodiscard]] bool any_move(std::uint64_t heap, SplitTest test) const override {
    for (std::uint64_t left = 0; left < heap; ++left) {
      if (test(left, 0)) return true;
    }
    return any_split(heap, 0, test);
  }

  [[nodiscard]] SplitReach reach_from(std::uint64_t heap) const override {
    return every_multiset(heap);
  }
};

ParsedTerm parse_lasker(TermArguments& arguments) {
  return splitting_term(arguments, "lasker(", LaskerRule{}, std::make_shared<LaskerSplits>());
}

}  // namespace

extern constexpr Family lasker_family{
    "lasker(n, all=false)",
    "Heaps, from one of n: take any positive number from a heap, or split it in two.", "lasker(12)",
    parse_lasker};

}  // namespace gamesum
