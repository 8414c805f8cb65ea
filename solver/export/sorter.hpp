#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <vector>

#include "solver/expression/expression.hpp"
#include "solver/io/file.hpp"
#include "solver/resources.hpp"
#include "solver/sink.hpp"

namespace gamesum {

// Gathers the P-positions from slabs that come in any order, and gives them back in users' order.
class PositionSorter final : public Sink {
 public:
  // It holds at most `resources.memory`, and puts the rest in a nameless file in `scratch`. It
  // keeps only the positions that satisfy `where`, if there is one.
  PositionSorter(const Product& game, const Expression* where, Resources resources,
                 std::filesystem::path scratch);

  // The memory to give it for this game, out of `spare`.
  [[nodiscard]] static std::uint64_t bytes_wanted(const Product& game, unsigned threads,
                                                  std::uint64_t spare);

  void take(const Slab& slab) override;

  // Once every slab has come: visits their sort keys, rising.
  void drain(FunctionRef<void(std::uint64_t)> visit);

  [[nodiscard]] std::size_t runs_on_disk() const { return spilled_.size(); }

 private:
  using Keys = std::vector<std::uint64_t>;

  // A sorted run: the keys at hand, then those that are still in the file.
  struct Run {
    Keys keys;
    std::size_t next = 0;
    std::uint64_t file_next = 0;
    std::uint64_t file_end = 0;
  };

  [[nodiscard]] Keys borrow_buffer();
  void add(std::vector<PositionId>& positions, Keys& buffer);
  void spill(Keys& buffer);
  [[nodiscard]] std::vector<Run> finish_runs();
  [[nodiscard]] bool refill(Run& run, std::uint64_t most_keys) const;

  const Product& game_;
  const Expression* where_;
  Resources resources_;
  std::filesystem::path scratch_;
  std::uint64_t buffer_keys_;

  std::mutex mutex_;
  std::vector<Keys> idle_buffers_;
  std::optional<File> file_;
  std::vector<Run> spilled_;
};

}  // namespace gamesum
