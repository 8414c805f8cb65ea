#include "solver/sliced/kernels/graph_values.hpp"

#include <algorithm>
#include <bit>

#include "solver/sliced/plan/value_circuit.hpp"

namespace gamesum::sliced {
namespace {

template <class Cell, Measure measure>
bool resolve_vertices(const Sheet<Cell>& sheet, std::uint64_t bracket) {
  constexpr std::uint32_t top = top_bit<Cell>;
  constexpr auto values = static_cast<std::uint32_t>(bracket_values(sizeof(Cell)));
  const auto first_code = static_cast<std::uint32_t>(top + bracket * values);
  const auto cell_of = [&](std::uint32_t code) {
    if (measure == Measure::remoteness) return code;
    return bracket == 0 ? std::min(code, top) : 1U << std::min(code - first_code, values);
  };
  const auto join = [](std::uint32_t one, std::uint32_t other) {
    return measure == Measure::remoteness ? std::max(one, other) : one | other;
  };
  const auto resolve = [&](std::uint32_t seen) -> std::uint32_t {
    if (measure == Measure::grundy) return (~seen | top) & ((seen & ~top) + 1);
    return seen < top ? ~seen : ~seen + 2;
  };
  Cell* const codes = sheet.planes[p_plane].cells;
  Cell* const cells = sheet.scratch;
  const std::uint32_t* arcs = sheet.row_arcs.data();
  bool is_any_left = false;
  for (std::uint64_t y = 0; y < sheet.height; ++y, arcs += 1 + *arcs) {
    if (bracket > 0 && codes[y] != top) {
      cells[y] = top;
      continue;
    }
    std::uint32_t seen = cells[y];
    for (const std::uint32_t to : std::span(arcs + 1, *arcs)) seen = join(seen, cells[to]);
    const bool is_sink = seen == 0 && bracket == 0;
    if (sheet.passed != nullptr && !is_sink) seen = join(seen, cell_of(sheet.passed[y]));
    const std::uint32_t misere_sink = measure == Measure::remoteness ? 1 : 2;
    const auto cell = static_cast<Cell>(is_sink && sheet.misere ? misere_sink : resolve(seen));
    const bool is_left = measure == Measure::grundy && cell == top;
    is_any_left |= is_left;
    cells[y] = cell;
    codes[y] =
        bracket == 0 || is_left ? cell : static_cast<Cell>(first_code + std::countr_zero(cell));
  }
  return is_any_left;
}

}  // namespace

template <class Cell>
bool resolve_graph_row(const Sheet<Cell>& sheet, std::uint64_t bracket) {
  return sheet.measure == Measure::grundy
             ? resolve_vertices<Cell, Measure::grundy>(sheet, bracket)
             : resolve_vertices<Cell, Measure::remoteness>(sheet, bracket);
}

template bool resolve_graph_row(const Sheet<std::uint16_t>&, std::uint64_t);
template bool resolve_graph_row(const Sheet<std::uint32_t>&, std::uint64_t);

}  // namespace gamesum::sliced
