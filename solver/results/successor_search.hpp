#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/results/consumer.hpp"

namespace gamesum {

// Finds in slabs the winning moves of a position that has too many moves to list. It leaves out the
// pass. The game and the layout must outlive it.
class SuccessorSearch {
 public:
  SuccessorSearch(const Product& game, const Layout& layout, PositionId from);

  [[nodiscard]] bool may_reach(std::uint64_t slab) const;

  // Hands on their sort keys, a few at a time.
  void find_p(const Slab& slab, FunctionRef<void(std::span<const std::uint64_t>)> take) const;

 private:
  // A term or, with no component, the pass.
  struct Digit {
    const Component* component = nullptr;
    std::uint64_t stride = 1;
    Vertex from = 0;
    bool may_stay = true;
    std::vector<Word> successors;  // empty for a large term, which is asked each time

    // 0 if a move may leave it at `to`, 1 if a move may take it there, and otherwise none.
    [[nodiscard]] std::optional<std::size_t> changes(Vertex to) const;
    [[nodiscard]] std::uint64_t key(Vertex to) const {
      return stride * (component != nullptr ? component->rank(to) : to);
    }
  };

  void search(const Slab& slab, const Layout::Run& run,
              FunctionRef<void(std::uint64_t)> found) const;

  const Product& game_;
  const Layout& layout_;
  PositionId from_;
  std::vector<Digit> digits_;
};

}  // namespace gamesum
