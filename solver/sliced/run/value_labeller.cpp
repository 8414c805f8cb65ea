// A slab is labelled sheet by sheet. Each is written where later slabs will read it, and the moves
// between sheets are pointers to those that they reach, so only margins are ever copied.
#include "solver/sliced/run/value_labeller.hpp"

#include <algorithm>

#include "solver/sliced/kernels/values_simd.hpp"
#include "solver/sliced/run/margins.hpp"

namespace gamesum::sliced {
namespace {

template <class Cell>
class ValueLabeller final : public SlabLabeller {
 public:
  ValueLabeller(const Plan& plan, HaloStore& halos, const Resources& resources)
      : plan_(plan),
        circuit_(plan.values->circuit),
        storage_(plan.values->storage),
        halos_(halos),
        resources_(resources),
        pages_((storage_.own_cells() + plan.geometry.slab_words * word_bits) * sizeof(Cell) /
                   sizeof(Word) +
               plan.geometry.slab_words),
        p_(pages_.words().last(plan.geometry.slab_words)),
        values_(reinterpret_cast<Cell*>(pages_.words().data()), p_.size() * word_bits),
        scratch_((storage_.width + most_lanes) * most_lanes + storage_.height),
        sheet_{.measure = plan.shape.measure,
               .misere = plan.game.play().misere,
               .pitch = storage_.pitch} {
    Cell* room = values_.data() + values_.size();
    for (std::size_t p = 0; p < circuit_.planes.size(); ++p) {
      planes_.push_back({.margins = {circuit_.planes[p], storage_}, .own = room});
      room += storage_.planes[p].own_cells();
      if (!circuit_.planes[p].ray) computed_.push_back(p);
    }
    sheet_.row_arcs = plan.values->row_arcs;
    sheet_.scratch = scratch_.data();
    sheet_.no_lines = {zero_cells_.data(), zero_starts_.data()};
    sheet_.planes.resize(computed_.size());
    sheet_.lines.reserve(planes_.size());
  }

  Slab label(std::uint64_t slab, double share_done) override {
    share_done_ = share_done;
    blocks_ = plan_.geometry.blocks_of(slab);
    for (std::size_t p = 0; p < planes_.size(); ++p) {
      planes_[p].sheets = room_in_halo(storage_.planes[p].sheets);
      planes_[p].x_edges = room_in_halo(storage_.planes[p].x_edges);
      planes_[p].y_edges = room_in_halo(storage_.planes[p].y_edges);
    }
    const std::size_t y = plan_.geometry.row();
    const std::uint64_t width = circuit_.outer_dimensions < y ? length(y - 1) : 1;
    if (sheet_.width != width || sheet_.height != length(y)) {
      sheet_.width = width;
      sheet_.height = length(y);
      for (PlaneState& state : planes_) state.margins.fit(width, length(y));
    }
    std::ranges::fill(p_, 0);
    if (plan_.layout.positions_in(slab) < plan_.layout.rows() * storage_.height) {
      std::ranges::fill(values_, 0);
    }
    at_.assign(circuit_.outer_dimensions, 0);
    label_sheets(0, 0);
    return {plan_.layout, slab, p_, std::span<const Cell>(values_)};
  }

 private:
  struct Source {
    Stack<Cell> stack;
    std::int64_t offset = 0;  // in a bracket, of what position (0, 0) reads
    std::size_t plane = 0;
    bool is_in_this_sheet = false;
  };

  struct PlaneState {
    Margins<Cell> margins;
    Cell* own = nullptr;
    Cell* sheets = nullptr;  // these three are in this slab's halos, or null
    Cell* x_edges = nullptr;
    Cell* y_edges = nullptr;
    Stack<Cell> stack;  // of this sheet
    std::vector<Source> sources;
    const Cell* expired = nullptr;
  };

  [[nodiscard]] const Dimension& dimension(std::size_t d) const {
    return plan_.geometry.dimensions[d];
  }
  [[nodiscard]] std::uint64_t length(std::size_t d) const {
    return dimension(d).length_of(blocks_[d]);
  }
  [[nodiscard]] std::uint64_t coordinate(std::size_t d) const {
    return blocks_[d] * dimension(d).extent + at_[d];
  }

  [[nodiscard]] Cell* room_in_halo(const Stacks& stacks) {
    if (stacks.region == HaloRegions::none) return nullptr;
    return reinterpret_cast<Cell*>(halos_.work_in(blocks_, stacks.region));
  }

  void label_sheets(std::size_t d, std::uint64_t sheet) {
    if (d == at_.size()) return label_sheet(sheet);
    for (at_[d] = 0; at_[d] < length(d); ++at_[d]) {
      label_sheets(d + 1, sheet + at_[d] * storage_.sheet_strides[d]);
    }
  }

  // A running join has one stack for all the sheets along it.
  [[nodiscard]] Stack<Cell> stack_of(std::size_t p, std::uint64_t sheet) const {
    if (const ValuePlane& plane = circuit_.planes[p]; plane.runs_across_sheets()) {
      const std::size_t d = plane.ray->outer[0].dimension;
      const std::uint64_t stride = storage_.sheet_strides[d];
      sheet = sheet / stride / dimension(d).extent * stride + sheet % stride;
    }
    const PlaneStorage& stored = storage_.planes[p];
    if (planes_[p].sheets != nullptr) return {planes_[p].sheets, stored.sheets, sheet};
    return {planes_[p].own, stored.sheets, sheet % stored.own_stacks};
  }

  [[nodiscard]] Edge<Cell> edge_of(Cell* edges, const Stacks& stacks, std::uint64_t sheet) const {
    if (edges == nullptr) return {};
    const std::size_t d = plan_.regions[stacks.region].dimension;
    const Stack<Cell> stack(edges, stacks, sheet);
    return {stack, blocks_[d] == 0 ? 0 : stack.brackets(), blocks_[d] + 1 < dimension(d).blocks};
  }

  // Unless the move leaves the game.
  void add_source(const ValueTap& tap, std::span<const Offset> shift, std::uint64_t sheet,
                  std::vector<Source>& sources) {
    source_blocks_ = blocks_;
    for (const auto [d, distance] : shift) {
      const std::uint64_t to = coordinate(d) - distance;
      if (to >= dimension(d).size) return;
      source_blocks_[d] = to / dimension(d).extent;
      sheet += (to % dimension(d).extent - at_[d]) * storage_.sheet_strides[d];
    }
    const Stacks& stacks = storage_.planes[tap.source].sheets;
    const Stack<Cell> stack =
        source_blocks_ == blocks_
            ? stack_of(tap.source, sheet)
            : Stack(reinterpret_cast<Cell*>(halos_.find(source_blocks_, stacks.region)), stacks,
                    sheet);
    const std::uint64_t offset = storage_.origin - (tap.dx + tap.dy) * storage_.pitch - tap.dy;
    sources.push_back({stack, static_cast<std::int64_t>(offset), tap.source, shift.empty()});
  }

  void add_sources(const ValueTap& tap, std::uint64_t sheet, std::vector<Source>& sources) {
    if (tap.graph == nullptr) return add_source(tap, tap.outer, sheet, sources);
    const std::size_t d = tap.outer[0].dimension;
    tap.graph->for_each_successor(coordinate(d), [&](Vertex to) {
      const Offset arc{d, static_cast<std::int64_t>(coordinate(d) - to)};
      add_source(tap, {&arc, 1}, sheet, sources);
    });
  }

  // Null if there is no such tap, or it leaves the game.
  [[nodiscard]] const Cell* codes_at(const std::optional<ValueTap>& tap, std::uint64_t sheet) {
    lone_source_.clear();
    if (tap) add_sources(*tap, sheet, lone_source_);
    return lone_source_.empty() ? nullptr
                                : lone_source_[0].stack.bracket(0) + lone_source_[0].offset;
  }

  // Returns the brackets that are in use in all that the sheet reads.
  std::uint64_t open_sheet(std::uint64_t sheet) {
    // A link takes an empty cell for a stuck term, so it leaves out no bracket.
    std::uint64_t brackets = is_continued(plan_.game) ? circuit_.brackets : 0;
    for (std::size_t p = 0; p < planes_.size(); ++p) {
      PlaneState& state = planes_[p];
      const ValuePlane& plane = circuit_.planes[p];
      const PlaneStorage& stored = storage_.planes[p];
      state.stack = stack_of(p, sheet);
      if (!plane.runs_across_sheets() || coordinate(plane.ray->outer[0].dimension) == 0) {
        state.stack.set_brackets(0);
      }
      state.margins.x = edge_of(state.x_edges, stored.x_edges, sheet);
      state.margins.y = edge_of(state.y_edges, stored.y_edges, sheet);
      brackets = std::max({brackets, state.margins.x.brackets, state.margins.y.brackets});
    }
    for (const std::size_t p : computed_) {
      std::vector<Source>& sources = planes_[p].sources;
      planes_[p].expired = codes_at(circuit_.planes[p].expired, sheet);
      sources.clear();
      for (const ValueTap& tap : circuit_.planes[p].taps) add_sources(tap, sheet, sources);
      for (const Source& source : sources) brackets = std::max(brackets, source.stack.brackets());
    }
    sheet_.passed = codes_at(circuit_.pass, sheet);
    sheet_.first_free_pass =
        plan_.game.play().pass != Pass::nonzero ? UINT64_MAX : is_first_sheet();
    return brackets;
  }

  [[nodiscard]] bool is_first_sheet() const {
    for (std::size_t d = 0; d < blocks_.size(); ++d) {
      if (d == circuit_.pass->outer[0].dimension) continue;
      if (blocks_[d] > 0 || (d < at_.size() && at_[d] > 0)) return false;
    }
    return true;
  }

  void aim_at(std::uint64_t bracket, bool codes_are_joins) {
    sheet_.lines.clear();
    for (std::size_t c = 0; c < computed_.size(); ++c) {
      const PlaneState& state = planes_[computed_[c]];
      SheetPlane<Cell>& plane = sheet_.planes[c];
      const std::size_t first_line = sheet_.lines.size();
      plane.cells = state.stack.bracket(c == p_plane ? 0 : bracket) + storage_.origin;
      const std::optional<std::size_t> before = circuit_.planes[computed_[c]].link_before;
      plane.is_link = before.has_value();
      if (before > p_plane)
        plane.link_before = planes_[*before].stack.bracket(bracket) + storage_.origin;
      plane.expired = state.expired;
      plane.codes.clear();
      plane.joins.clear();
      for (const auto& [stack, offset, p, is_in_this_sheet] : state.sources) {
        if (p == p_plane) {
          (codes_are_joins ? plane.joins : plane.codes).push_back(stack.bracket(0) + offset);
        } else if (circuit_.planes[p].ray) {
          sheet_.lines.push_back({stack.bracket(bracket), planes_[p].margins.diagonals(),
                                  storage_.planes[p].sheets.bracket_cells});
        } else if (is_in_this_sheet || bracket < stack.brackets()) {
          plane.joins.push_back(stack.bracket(bracket) + offset);
        }
      }
      while (plane.joins.size() % joins_at_once != 0) plane.joins.push_back(plane.joins[0]);
      plane.lines = std::span(sheet_.lines).subspan(first_line);
    }
  }

  // Returns whether some ray has every value of the bracket on all its lines.
  bool open_bracket(std::uint64_t bracket) {
    bool is_full = false;
    for (std::size_t p = 1; p < planes_.size(); ++p) {
      const PlaneState& state = planes_[p];
      Cell* const cells = state.stack.bracket(bracket);
      if (!circuit_.planes[p].runs_across_sheets()) {
        const Cell common = state.margins.fill(cells, bracket);
        is_full |= circuit_.planes[p].ray && (common | top_bit<Cell>) == static_cast<Cell>(-1);
      } else if (bracket >= state.stack.brackets()) {
        const Stacks& stacks = storage_.planes[p].sheets;
        const std::uint64_t cleared = bracket == 0 ? 0 : stacks.overhang;
        std::fill(cells + cleared, cells + stacks.bracket_cells + stacks.overhang, 0);
      }
    }
    return is_full;
  }

  void label_sheet(std::uint64_t sheet) {
    const std::uint64_t inherited = open_sheet(sheet);
    Cell* const codes = planes_[p_plane].stack.bracket(0);
    std::ignore = planes_[p_plane].margins.fill(codes, 0);
    std::uint64_t bracket = 0;
    for (bool is_open = true; is_open || bracket < inherited;) {
      if (bracket == circuit_.brackets) throw std::logic_error("a value is past its bound");
      const bool goes_alone = bracket == 0 || computed_.size() > 1 || !sheet_.row_arcs.empty();
      const std::uint64_t end =
          goes_alone
              ? bracket + 1
              : std::min(circuit_.brackets, (bracket / brackets_per_pass + 1) * brackets_per_pass);
      std::uint64_t first = bracket;
      for (std::uint64_t w = bracket; w < end; ++w) {
        if (open_bracket(w) && first == w && !goes_alone) ++first;
      }
      if (goes_alone || (is_open && first < end)) {
        report_now_and_then();
        aim_at(first, first == 0 && inherited <= 1);
        is_open = label_brackets(sheet_, first, end - first);
      }
      for (; bracket < end; ++bracket) {
        for (const PlaneState& state : std::span(planes_).subspan(1)) {
          state.margins.hand_on(state.stack.bracket(bracket), bracket);
        }
      }
    }
    planes_[p_plane].margins.hand_on(codes, 0);
    for (const PlaneState& state : planes_) {
      state.stack.set_brackets(bracket);
      state.margins.set_brackets(bracket);
    }
    const std::uint64_t row_words = plan_.geometry.row_words;
    const std::uint64_t word = sheet * storage_.width * row_words;
    unskew(sheet_, {&values_[word * word_bits], &p_[word], row_words});
  }

  void report_now_and_then() {
    constexpr std::uint64_t cells_between_reports = 1'000'000;
    unreported_ += (sheet_.width + most_lanes) * sheet_.height * (1 + planes_[0].sources.size());
    if (unreported_ < cells_between_reports) return;
    unreported_ = 0;
    resources_.report(share_done_);
  }

  const Plan& plan_;
  const ValueCircuit& circuit_;
  const ValueStorage& storage_;
  HaloStore& halos_;
  const Resources& resources_;
  Pages pages_;
  std::span<Word> p_;
  std::span<Cell> values_;
  std::vector<Cell> scratch_;
  std::vector<Cell> zero_cells_ = std::vector<Cell>(storage_.height + most_lanes);
  std::vector<std::int64_t> zero_starts_ =
      std::vector<std::int64_t>(storage_.width + storage_.height);
  Sheet<Cell> sheet_;
  std::vector<PlaneState> planes_;
  std::vector<std::size_t> computed_;  // the planes that have taps
  std::vector<Source> lone_source_;
  Blocks blocks_;
  Blocks source_blocks_;
  Blocks at_;  // the sheet's place in the slab, by outer dimension
  double share_done_ = 0;
  std::uint64_t unreported_ = UINT32_MAX;
};

}  // namespace

std::unique_ptr<SlabLabeller> value_labeller(const Plan& plan, HaloStore& halos,
                                             const Resources& resources) {
  if (plan.values->circuit.cell_bytes == 2) {
    return std::make_unique<ValueLabeller<std::uint16_t>>(plan, halos, resources);
  }
  return std::make_unique<ValueLabeller<std::uint32_t>>(plan, halos, resources);
}

}  // namespace gamesum::sliced
