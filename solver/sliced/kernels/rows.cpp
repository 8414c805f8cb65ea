#include "solver/sliced/kernels/rows.hpp"

#include <algorithm>

#include "base/words_simd.hpp"

namespace gamesum::sliced {
namespace {

constexpr std::uint64_t work_between_reports = std::uint64_t{1} << 20;
constexpr Vertex vertices_between_reports = 1024;

// Blocks the later positions that one of `takes` leads from to the P-positions `p` of word `w`.
void block_predecessors(std::span<Word> row, std::uint64_t w, Word p,
                        std::span<const std::int64_t> takes) {
  for (const std::int64_t take : takes) {
    const std::uint64_t word = w + static_cast<std::uint64_t>(take) / word_bits;
    const std::uint64_t shift = static_cast<std::uint64_t>(take) % word_bits;
    if (word >= row.size()) return;
    if (word > w) row[word] |= p << shift;
    if (shift != 0 && word + 1 < row.size()) row[word + 1] |= p >> (word_bits - shift);
  }
}

// The takes of less than a word, rays included, and 0: what a P-position rules out in its word.
Word near_takes(const BoxRule& heap) {
  constexpr std::int64_t limit = word_bits;
  Word near = 1;
  for (const std::int64_t take : heap.moves) {
    if (take >= limit) break;
    near |= Word{1} << take;
  }
  for (const Ray& ray : heap.rays) {
    for (std::int64_t take = ray.first[0]; take < limit; take += ray.step[0])
      near |= Word{1} << take;
  }
  return near;
}

// Blocks a ray's predecessors of position `x` in later words. A ray of step 1 only lowers `end`.
void block_ray(std::span<Word> row, std::uint64_t x, const Ray& ray, std::uint64_t& end) {
  const auto step = static_cast<std::uint64_t>(ray.step[0]);
  std::uint64_t from = x + static_cast<std::uint64_t>(ray.first[0]);
  if (step == 1) end = std::min(end, from);
  for (; from < std::min(end, row.size() * word_bits); from += step) {
    if (from / word_bits > x / word_bits) set_bit(row, from);
  }
}

}  // namespace

void resolve_unblocked(std::span<Word> row, std::uint64_t bits) {
  change_bits(row, 0, bits, [](Word& word, Word mask) { word ^= mask; });
}

std::uint64_t resolve_heap(std::span<Word> row, std::uint64_t bits, const BoxRule& heap,
                           std::uint64_t end, RowProgress progress) {
  const Word near = near_takes(heap);
  std::uint64_t work = 0;
  std::uint64_t w = first_word_unlike(row.first(words_for(std::min(end, bits))), ~Word{0});
  std::ranges::fill(row.first(w), 0);
  for (; w * word_bits < std::min(end, bits); ++w) {
    Word p = 0;
    for (Word free = ~row[w] & low_bits(std::min(end, bits) - w * word_bits); free != 0;) {
      const int bit = std::countr_zero(free);
      p |= Word{1} << bit;
      free &= ~(near << bit);
    }
    row[w] = p;
    if (p == 0) continue;
    block_predecessors(row, w, p, heap.moves);
    for (const Ray& ray : heap.rays) {
      for_each_set_bit({&p, 1},
                       [&](std::uint64_t bit) { block_ray(row, w * word_bits + bit, ray, end); });
    }
    work += 1 + heap.moves.size();
    if (work < work_between_reports) continue;
    progress(static_cast<double>(w) / static_cast<double>(row.size()));
    work = 0;
  }
  std::ranges::fill(row.subspan(w), 0);
  return end;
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
  if (step == 1) {
    const std::uint64_t w = first_word_unlike(row, 0);
    if (w < row.size()) set_bits(row, w * word_bits + std::countr_zero(row[w]), bits);
    return;
  }
  for (; step < bits; step *= 2) or_bits({row.data(), step}, {row.data(), 0}, bits - step);
}

}  // namespace gamesum::sliced
