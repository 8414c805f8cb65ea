#pragma once

#include <oneapi/tbb/concurrent_queue.h>

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <vector>

#include "base/files/file.hpp"
#include "base/resources.hpp"
#include "lab/expression/expression.hpp"
#include "output/export/sorted_runs.hpp"
#include "solver/results/consumer.hpp"

namespace gamesum {

// Gathers the P-positions from slabs that come in any order, and gives them back in users' order.
class PositionSorter final : public Consumer {
 public:
  // It holds at most `resources.memory`, and puts the rest in a nameless file in `scratch`. It
  // keeps only the positions that satisfy `where`, if there is one.
  PositionSorter(const Product& game, const Expression* where, Resources resources,
                 std::filesystem::path scratch);

  // The memory to give it for this game, out of `spare`.
  [[nodiscard]] static std::uint64_t bytes_wanted(const Product& game, unsigned threads,
                                                  std::uint64_t spare);

  void take(const Slab& slab) override;

  // Once every slab has come: their sort keys. The sorter must outlive them.
  [[nodiscard]] SortedRuns finish();

  [[nodiscard]] std::size_t runs_on_disk() const { return spilled_.size(); }

  [[nodiscard]] std::uint64_t bytes() const { return resources_.memory; }

 private:
  void add(std::vector<PositionId>& positions, Keys& buffer);
  void spill(Keys& buffer);

  const Product& game_;
  const Expression* where_;
  Resources resources_;
  std::filesystem::path scratch_;
  std::uint64_t buffer_keys_;

  tbb::concurrent_queue<Keys> idle_buffers_;
  std::mutex mutex_;
  std::optional<File> file_;
  std::vector<SortedRuns::Run> spilled_;
};

}  // namespace gamesum
