#include "solver/sliced/program.hpp"

#include <algorithm>
#include <span>

#include "solver/sliced/columns.hpp"

namespace gamesum::sliced {
namespace {

using Cell = std::uint32_t;

class ProgramCompiler {
 public:
  ProgramCompiler(const Plan& plan, const Blocks& blocks)
      : plan_(plan),
        geometry_(plan.geometry),
        cells_(static_cast<Cell>(geometry_.slab_words / geometry_.cell_words)),
        cells_per_row_(static_cast<Cell>(geometry_.row_words / geometry_.cell_words)),
        channels_(plan.circuit.channels.size()) {
    for (const Channel& channel : plan.circuit.channels) {
      std::vector<LocalTap>& taps = taps_.emplace_back();
      for (const Tap& tap : channel.taps) add_local_tap(tap, blocks, taps);
    }
    list_reads();
  }

  Program compile() {
    program_.operands.reserve((reads_.size() + cells_ * channels_) * 5 / 4);
    for (const std::vector<Cell>& batch : fill_batches()) {
      for (const std::size_t channel : plan_.circuit.order) add_stage(batch, channel);
    }
    return std::move(program_);
  }

 private:
  struct LocalTap {
    std::size_t source = 0;
    std::span<const Offset> outer;
    std::int64_t cells_back = 0;
    std::int64_t row_distance = 0;
    std::vector<std::vector<Cell>> arcs;  // unless a shift: by coordinate, how many cells back
  };

  struct Read {
    Cell cell = 0;
    std::uint32_t tap = 0;
  };

  [[nodiscard]] std::int64_t cell_stride(std::size_t d) const {
    return static_cast<std::int64_t>(geometry_.dimensions[d].word_stride / geometry_.cell_words);
  }

  void add_local_tap(const Tap& tap, const Blocks& blocks, std::vector<LocalTap>& taps) const {
    LocalTap local{tap.source, tap.shift};
    for (const auto [d, distance] : tap.shift) {
      if (static_cast<std::uint64_t>(std::abs(distance)) >= geometry_.dimensions[d].extent) return;
      if (d == geometry_.row()) {
        local.row_distance = distance;
        local.outer = local.outer.first(local.outer.size() - 1);
      } else {
        local.cells_back += distance * cell_stride(d);
      }
    }
    // What a row reads of itself is the work of the resolver, or of the running OR.
    if (local.outer.empty() && tap.source + 1 == taps_.size()) return;
    if (tap.kind != TapKind::shift) local.arcs = local_arcs(tap, blocks);
    taps.push_back(std::move(local));
  }

  [[nodiscard]] std::vector<std::vector<Cell>> local_arcs(const Tap& tap,
                                                          const Blocks& blocks) const {
    const std::size_t d = tap.shift[0].dimension;
    const Dimension& dimension = geometry_.dimensions[d];
    const Vertex first = blocks[d] * dimension.extent;
    std::vector<std::vector<Cell>> arcs(dimension.extent);
    for (std::uint64_t x = 1; x < dimension.length_of(blocks[d]); ++x) {
      const auto add_arc = [&](Vertex to) {
        if (to >= first) arcs[x].push_back(static_cast<Cell>((first + x - to) * cell_stride(d)));
      };
      if (tap.kind == TapKind::arcs) {
        tap.graph->for_each_successor(first + x, add_arc);
      } else {
        for (Vertex to = first; to < first + x; ++to) add_arc(to);
      }
    }
    return arcs;
  }

  void add_reads(Cell cell, const std::vector<LocalTap>& taps, const Blocks& at) {
    for (std::uint32_t t = 0; t < taps.size(); ++t) {
      const LocalTap& tap = taps[t];
      const auto stays_inside = [&](Offset offset) {
        return at[offset.dimension] - offset.distance <
               geometry_.dimensions[offset.dimension].extent;
      };
      if (!tap.arcs.empty()) {
        for (const Cell back : tap.arcs[at[tap.outer[0].dimension]])
          reads_.push_back({cell - back, t});
      } else if (std::ranges::all_of(tap.outer, stays_inside)) {
        reads_.push_back({static_cast<Cell>(cell - tap.cells_back), t});
      }
    }
    first_read_.push_back(reads_.size());
  }

  void list_reads() {
    Blocks at(geometry_.row());
    for (Cell cell = 0; cell < cells_; ++cell) {
      for (const std::vector<LocalTap>& taps : taps_) add_reads(cell, taps, at);
      if ((cell + 1) % cells_per_row_ != 0) continue;
      for (std::size_t d = at.size(); d-- > 0;) {
        at[d] = (at[d] + 1) % geometry_.dimensions[d].extent;
        if (at[d] != 0) break;
      }
    }
  }

  [[nodiscard]] std::span<const Read> reads_of(Cell cell, std::size_t channel,
                                               std::size_t channels = 1) const {
    const std::size_t first = cell * channels_ + channel;
    return {reads_.data() + first_read_[first], reads_.data() + first_read_[first + channels]};
  }

  // One more than the highest mark among the cells that a cell reads. Its own must still be 0.
  [[nodiscard]] Cell after_sources(Cell cell, const std::vector<Cell>& marks) const {
    Cell highest = cell % cells_per_row_ != 0 ? marks[cell - 1] : 0;
    for (const Read read : reads_of(cell, 0, channels_))
      highest = std::max(highest, marks[read.cell]);
    return highest + 1;
  }

  [[nodiscard]] bool is_in_lanes(std::size_t channel) const {
    return channel == p_channel && plan_.shape.row.method == RowMethod::lanes;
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
    const std::uint64_t batch_cells =
        word_bits * (is_in_lanes(p_channel) ? most_groups(geometry_.cell_words) : 1);
    std::vector<std::vector<Cell>> batches;
    for (const std::vector<Cell>& level : levels) {
      for (const Cell cell : level) {
        Cell mark = after_sources(cell, marks);
        while (mark <= batches.size() && batches[mark - 1].size() == batch_cells) ++mark;
        if (mark > batches.size()) batches.emplace_back();
        batches[mark - 1].push_back(cell);
        marks[cell] = mark;
      }
    }
    return batches;
  }

  [[nodiscard]] WordOffset offset_of(Cell cell, std::size_t channel) const {
    return static_cast<WordOffset>(channel * geometry_.slab_words + cell * geometry_.cell_words);
  }

  void add_stage(std::vector<Cell> batch, std::size_t channel) {
    while (is_in_lanes(channel) && batch.size() > word_bits && batch.size() % 4 != 0)
      batch.push_back(batch.back());
    const std::vector<LocalTap>& taps = taps_[channel];
    const auto is_aligned = [&](Read read) { return taps[read.tap].row_distance == 0; };
    Stage stage{static_cast<std::uint32_t>(channel), static_cast<std::uint32_t>(batch.size())};
    for (const Cell cell : batch) {
      const auto aligned = std::ranges::count_if(reads_of(cell, channel), is_aligned);
      stage.sources = std::max(stage.sources, static_cast<std::uint32_t>(aligned));
    }
    if (is_in_lanes(channel)) stage.sources += stage.sources % 2;
    for (const Cell cell : batch) {
      const WordOffset target = offset_of(cell, channel);
      std::size_t next = program_.operands.size() + 1;
      program_.operands.resize(next + stage.sources, target);
      for (const Read read : reads_of(cell, channel)) {
        const WordOffset source = offset_of(read.cell, taps[read.tap].source);
        if (is_aligned(read)) {
          program_.operands[next++] = source;
        } else {
          program_.shifted_ors.push_back({target, source, taps[read.tap].row_distance});
          ++stage.shifted_ors;
        }
      }
      if (channel == p_channel && plan_.shape.row.cell_words != 0) {
        program_.carries.push_back(cell % cells_per_row_ != 0 ? target - 1
                                                              : offset_of(0, channels_));
      }
    }
    program_.stages.push_back(stage);
  }

  const Plan& plan_;
  const Geometry& geometry_;
  Cell cells_;
  Cell cells_per_row_;
  std::size_t channels_;
  std::vector<std::vector<LocalTap>> taps_;  // by channel
  std::vector<Read> reads_;
  std::vector<std::size_t> first_read_{0};  // by cell, then by channel
  Program program_;
};

}  // namespace

Program compile_program(const Plan& plan, const Blocks& blocks) {
  return ProgramCompiler(plan, blocks).compile();
}

}  // namespace gamesum::sliced
