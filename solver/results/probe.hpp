#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "solver/results/consumer.hpp"

namespace gamesum {

struct Verdict {
  PositionId position{};
  Outcome outcome = Outcome::n;
  std::vector<PositionId> winning_moves;  // the P-positions one move away, as users sort them
};

// Picks the outcomes and winning moves of some positions out of the passing slabs.
class ProbeConsumer final : public PortableConsumer {
 public:
  // A position with more than `most_listed` moves has them searched for, not listed.
  ProbeConsumer(const Product& game, const Layout& layout, std::span<const PositionId> positions,
                std::size_t most_listed = std::size_t{1} << 14);

  // Whether a slab can hold one of the positions or their successors. Others may be left out.
  [[nodiscard]] bool needs(std::uint64_t slab) const;

  void take(const Slab& slab) override;
  [[nodiscard]] std::string findings() override;
  void absorb(std::string_view findings) override;

  // In the order of the positions.
  [[nodiscard]] std::vector<Verdict> verdicts() const;

 private:
  struct Watch {
    SlabBit place;
    std::size_t probe = 0;
  };

  [[nodiscard]] std::span<const Watch> watches_in(std::uint64_t slab) const;
  [[nodiscard]] bool may_reach(PositionId from, std::uint64_t slab) const;
  void search_run(std::size_t probe, const Slab& slab, const Layout::Run& run);
  void record(std::size_t probe, PositionId p_position);

  const Product& game_;
  const Layout& layout_;
  std::vector<PositionId> positions_;
  std::vector<Watch> watches_;  // by slab: each position and, if they are few, its successors
  std::vector<std::size_t> unlisted_;  // the probes with too many successors to watch
  std::mutex mutex_;
  std::vector<std::vector<PositionId>> found_;  // per probe: itself if P, and its P-successors
};

}  // namespace gamesum
