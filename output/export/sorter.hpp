#pragma once

#include <oneapi/tbb/concurrent_queue.h>

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <queue>
#include <vector>

#include "base/files/file.hpp"
#include "base/resources.hpp"
#include "lab/expression/expression.hpp"
#include "solver/results/consumer.hpp"

namespace gamesum {

using Keys = std::vector<std::uint64_t>;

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

  // Once every slab has come, `finish` it and take its sort keys off from the least, in batches. A
  // batch comes unsorted: that leaves only copying to do here, and the comparisons to any thread.
  void finish();
  [[nodiscard]] Keys take_about(std::size_t count);  // none only at the end

  [[nodiscard]] std::size_t runs_on_disk() const { return file_ ? runs_.size() : 0; }
  [[nodiscard]] std::uint64_t bytes() const { return resources_.memory; }

 private:
  // Sorted: the keys at hand, then those that are still in the file.
  struct Run {
    Keys keys;
    std::size_t next = 0;
    std::uint64_t file_next = 0;
    std::uint64_t file_end = 0;
  };
  using Head = std::pair<std::uint64_t, Run*>;  // a run's next key

  void add(std::vector<PositionId>& positions, Keys& buffer);
  void spill(Keys& buffer);
  [[nodiscard]] bool refill(Run& run) const;
  [[nodiscard]] Run& pop_run();
  void move_below(Run& run, std::uint64_t bound, Keys& batch);

  const Product& game_;
  const Expression* where_;
  Resources resources_;
  std::filesystem::path scratch_;
  std::uint64_t buffer_keys_;

  tbb::concurrent_queue<Keys> idle_buffers_;
  std::mutex mutex_;
  std::optional<File> file_;
  std::vector<Run> runs_;
  std::priority_queue<Head, std::vector<Head>, std::greater<>> heads_;
};

}  // namespace gamesum
