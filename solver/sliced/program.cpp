#include "solver/sliced/program.hpp"

#include <algorithm>
#include <array>

#include "solver/sliced/columns.hpp"
#include "solver/sliced/reads.hpp"
#include "solver/sliced/takes.hpp"

namespace gamesum::sliced {
namespace {

class ProgramCompiler {
 public:
  ProgramCompiler(const Plan& plan, const Blocks& blocks)
      : plan_(plan),
        geometry_(plan.geometry),
        reads_(plan, blocks),
        cells_(static_cast<Cell>(geometry_.slab_words / geometry_.cell_words)),
        cells_per_row_(static_cast<Cell>(geometry_.cells_per_row())) {
    for (const auto [channel, d] : plan.circuit.tallies) {
      const Dimension& dimension = geometry_.dimensions[d];
      const auto run = static_cast<Cell>(dimension.word_stride / geometry_.cell_words);
      tallies_.push_back({channel, run, static_cast<Cell>(run * dimension.extent)});
    }
  }

  Program compile() {
    program_.cells.reserve(cells_ * plan_.circuit.order.size() * 9 / 8);
    for (const std::vector<Cell>& batch : fill_batches()) {
      for (const std::size_t channel : plan_.circuit.order) add_stage(batch, channel);
    }
    return std::move(program_);
  }

 private:
  // Of each `period` cells, every `run`th shares a place in the tally.
  struct TallyCells {
    std::size_t channel = 0;
    Cell run = 0;
    Cell period = 0;
  };

  [[nodiscard]] std::span<const Read> all_reads(Cell cell) const {
    return reads_.of(cell, 0, plan_.circuit.channels.size());
  }

  // One more than the highest mark among the cells that a cell reads. Its own must still be 0.
  [[nodiscard]] Cell after_sources(Cell cell, const std::vector<Cell>& marks) const {
    Cell highest = cells_per_row_ > 1 && cell % cells_per_row_ != 0 ? marks[cell - 1] : 0;
    for (const Read read : all_reads(cell)) {
      highest = std::max(highest, marks[cell - read.cells_back]);
    }
    for (const TallyCells& tally : tallies_) {
      if (cell % tally.period >= tally.run) highest = std::max(highest, marks[cell - tally.run]);
    }
    return highest + 1;
  }

  [[nodiscard]] std::uint64_t most_batch_cells() const {
    if (plan_.shape.row.method == RowMethod::bytes) return column_cells;
    if (plan_.shape.row.method == RowMethod::lanes) return word_bits * most_groups;
    // The others go over a batch several times, so it should fit in the first cache.
    constexpr std::uint64_t batch_words = 1024;
    return std::clamp<std::uint64_t>(batch_words / geometry_.cell_words, 1, most_plain_batch);
  }

  // Level by level, each cell joins the first batch after its sources' that has room.
  [[nodiscard]] std::vector<std::vector<Cell>> fill_batches() const {
    std::vector<Cell> marks(cells_);
    std::vector<std::vector<Cell>> levels;
    for (Cell cell = 0; cell < cells_; ++cell) {
      marks[cell] = after_sources(cell, marks);
      if (marks[cell] > levels.size()) levels.emplace_back();
      levels[marks[cell] - 1].push_back(cell);
    }
    std::ranges::fill(marks, 0);
    const std::uint64_t room = most_batch_cells();
    std::vector<std::vector<Cell>> batches;
    for (std::vector<Cell>& level : levels) {
      put_alike_together(level);
      for (const Cell cell : level) {
        Cell mark = after_sources(cell, marks);
        while (mark <= batches.size() && batches[mark - 1].size() == room) ++mark;
        if (mark > batches.size()) batches.emplace_back();
        batches[mark - 1].push_back(cell);
        marks[cell] = mark;
      }
    }
    return batches;
  }

  // Then the cells of a line share their offsets, and the kernels' loops keep their lengths.
  void put_alike_together(std::vector<Cell>& level) const {
    std::vector<std::pair<std::uint64_t, Cell>> keyed;
    keyed.reserve(level.size());
    for (const Cell cell : level) {
      keyed.emplace_back(all_reads(cell).size() << 32 | reads_.pattern(cell), cell);
    }
    std::ranges::sort(keyed);
    std::ranges::transform(keyed, level.begin(), [](const auto& key) { return key.second; });
  }

  [[nodiscard]] WordOffset offset_of(Cell cell, std::size_t channel) const {
    return static_cast<WordOffset>(plan_.circuit.starts[channel] + cell * geometry_.cell_words);
  }

  // Lists the cell and its shifted ORs, and leaves the offsets of its other sources in `aligned`.
  void add_cell(Cell cell, std::size_t channel, std::vector<WordOffset>& aligned) {
    const WordOffset target = offset_of(cell, channel);
    program_.cells.push_back(target);
    if (cells_per_row_ > 1) program_.places.push_back(offset_of(cell % cells_per_row_, 0));
    aligned.clear();
    for (const Read read : reads_.of(cell, channel)) {
      const auto [source_channel, row_distance] = reads_.source(read);
      const WordOffset source = offset_of(cell - read.cells_back, source_channel);
      if (row_distance == 0) {
        aligned.push_back(source - target);
      } else {
        program_.shifted_ors.push_back({target, source, row_distance});
      }
    }
    if (channel != p_channel) return;
    for (const auto [tally, run, period] : tallies_) {
      program_.tallies.push_back(offset_of(cell / period * run + cell % run, tally));
      if (!plan_.shape.row.sheet_axis) aligned.push_back(program_.tallies.back() - target);
    }
  }

  void add_line(std::span<const std::vector<WordOffset>> cells) {
    auto shared_end = cells[0].end();
    std::size_t longest = 0;
    for (const std::vector<WordOffset>& offsets : cells) {
      shared_end =
          std::mismatch(cells[0].begin(), shared_end, offsets.begin(), offsets.end()).first;
      longest = std::max(longest, offsets.size());
    }
    const auto shared = static_cast<std::size_t>(shared_end - cells[0].begin());
    std::vector<WordOffset>& sources = program_.sources;
    sources.push_back(static_cast<WordOffset>(shared));
    sources.push_back(static_cast<WordOffset>(longest - shared));
    sources.insert(sources.end(), cells[0].begin(), shared_end);
    for (std::size_t i = shared; i < longest; ++i) {
      for (const auto& offsets : cells) sources.push_back(i < offsets.size() ? offsets[i] : 0);
    }
  }

  void add_stage(std::span<const Cell> batch, std::size_t channel) {
    const std::uint64_t width =
        channel == p_channel ? line_cells(plan_.shape.row.method, batch.size()) : 1;
    const std::size_t cells = ceil_div(batch.size(), width) * width;
    const std::size_t sources_before = program_.sources.size();
    const std::size_t shifted_ors_before = program_.shifted_ors.size();
    for (std::size_t first = 0; first < cells; first += width) {
      for (std::size_t i = 0; i < width; ++i) {
        add_cell(batch[std::min(first + i, batch.size() - 1)], channel, line_.at(i));
      }
      add_line(std::span(line_).first(width));
    }
    program_.stages.push_back(
        {static_cast<std::uint32_t>(channel), static_cast<std::uint32_t>(cells),
         static_cast<std::uint32_t>(program_.sources.size() - sources_before),
         static_cast<std::uint32_t>(program_.shifted_ors.size() - shifted_ors_before)});
  }

  const Plan& plan_;
  const Geometry& geometry_;
  SlabReads reads_;
  Cell cells_;
  Cell cells_per_row_;
  std::vector<TallyCells> tallies_;
  std::array<std::vector<WordOffset>, 4> line_;
  Program program_;
};

}  // namespace

Program compile_program(const Plan& plan, const Blocks& blocks) {
  return ProgramCompiler(plan, blocks).compile();
}

}  // namespace gamesum::sliced
