#include "solver/sliced/kernels/rows.hpp"

#include <algorithm>

#include "base/words_simd.hpp"

namespace gamesum::sliced {
namespace {

constexpr Vertex vertices_between_reports = 1024;

}  // namespace

void resolve_unblocked(std::span<Word> row, std::uint64_t bits) {
  change_bits(row, 0, bits, [](Word& word, Word mask) { word ^= mask; });
}

void resolve_graph(std::span<Word> row, const Component& graph, RowProgress progress) {
  const Vertex size = graph.size();
  for (Vertex from = 0; from < size; ++from) {
    if ((from + 1) % vertices_between_reports == 0) {
      progress(static_cast<double>(from) / static_cast<double>(size));
    }
    const bool blocked = test_bit(row, from);
    if (blocked || !graph.any_successor(from, [&](Vertex to) { return test_bit(row, to); })) {
      row[from / word_bits] ^= Word{1} << from % word_bits;
    }
  }
}

void prefix_or_along(std::span<Word> row, std::uint64_t bits, std::uint64_t step) {
  if (step == 1 && bits <= word_bits) {
    row[0] = (row[0] | -row[0]) & low_bits(bits);
    return;
  }
  if (step == 1) {
    const std::uint64_t w = first_word_unlike(row, 0);
    if (w < row.size()) set_bits(row, w * word_bits + std::countr_zero(row[w]), bits);
    return;
  }
  for (; step < bits; step *= 2) or_bits({row.data(), step}, {row.data(), 0}, bits - step);
}

}  // namespace gamesum::sliced
