#pragma once

#include <atomic>
#include <cstdint>

#include "solver/results/consumer.hpp"

namespace gamesum {

// Counts the P-positions.
class CountConsumer final : public PortableConsumer {
 public:
  void take(const Slab& slab) override;
  [[nodiscard]] std::string findings() override { return std::to_string(p_positions()); }
  void absorb(std::string_view findings) override { count_ += std::stoull(std::string(findings)); }

  [[nodiscard]] std::uint64_t p_positions() const { return count_; }

 private:
  std::atomic<std::uint64_t> count_ = 0;
};

}  // namespace gamesum
