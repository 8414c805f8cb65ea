// Seen from one term, a table is a list of blocks, each with a cell of `stride` bits per vertex:
//
//   | vertex 0 | vertex 1 | ... | vertex n-1 || vertex 0 | vertex 1 | ...
//
// A move stays in its block and keeps its place in the cell, so following it backwards is an OR of
// one range of bits into another. Any 64 cells fill whole words, so threads never share a word.
#include "lab/verify/term_moves.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

#include "graph/model/box.hpp"

namespace gamesum {
namespace {

// into[to + i] |= bits[from + i] for each i < count
void or_bit_range(std::span<Word> into, std::uint64_t to, std::span<const Word> bits,
                  std::uint64_t from, std::uint64_t count) {
  while (count > 0) {
    Word* const out = &into[to / word_bits];
    const Word* const in = &bits[from / word_bits];
    const std::uint64_t shift = from % word_bits;
    std::uint64_t done = std::min(count, word_bits - to % word_bits);
    if (done == word_bits && count > 2 * word_bits) {
      const std::uint64_t words = count / word_bits - 1;
      for (std::uint64_t w = 0; w < words; ++w)
        out[w] |= in[w] >> shift | in[w + 1] << 1 << (63 - shift);
      done = words * word_bits;
    } else {
      const Word above = shift + done > word_bits ? in[1] << (word_bits - shift) : 0;
      *out |= ((in[0] >> shift | above) & low_bits(done)) << to % word_bits;
    }
    to += done;
    from += done;
    count -= done;
  }
}

// Calls visit(first, count) for pieces of `units` stretches of `bits` each, in parallel.
void for_each_piece(std::uint64_t units, std::uint64_t bits, std::uint64_t bits_per_piece,
                    FunctionRef<void(std::uint64_t, std::uint64_t)> visit) {
  const std::uint64_t piece = word_bits * ceil_div(bits_per_piece / word_bits, bits);
  tbb::parallel_for(std::uint64_t{0}, ceil_div(units, piece), [&](std::uint64_t number) {
    visit(number * piece, std::min(piece, units - number * piece));
  });
}

// Consecutive blocks of a term that is a box.
struct BoxBlocks {
  std::span<const std::uint64_t> sizes;
  std::uint64_t block_bits = 0;
  std::uint64_t count = 0;
  FunctionRef<void()> poll;

  // or_bit_range in every block. Blocks that tile a word are done a word at a time.
  void or_in_each(std::span<Word> into, std::uint64_t to, std::span<const Word> bits,
                  std::uint64_t from, std::uint64_t length) const {
    if (word_bits % block_bits == 0) {
      const Word ranges = ~Word{0} / low_bits(block_bits) * low_bits(length);
      for (std::uint64_t w = 0; w < words_for(count * block_bits); ++w)
        into[w] |= (bits[w] >> from & ranges) << to;
      return;
    }
    for (std::uint64_t block = 0; block < count * block_bits; block += block_bits) {
      or_bit_range(into, block + to, bits, block + from, length);
    }
  }

  // Adds to `sources` the points from which `move` lands in the box and in `targets`.
  void step_back(std::span<const std::int64_t> move, std::span<const Word> targets,
                 std::span<Word> sources) const {
    poll();
    const auto along = [&](const auto& self, std::size_t axis, std::uint64_t bits,
                           std::uint64_t source, std::uint64_t target) -> void {
      const std::uint64_t stride = bits / sizes[axis];
      const auto distance = static_cast<std::uint64_t>(std::abs(move[axis]));
      const std::uint64_t length = (sizes[axis] - distance) * stride;
      (move[axis] > 0 ? source : target) += distance * stride;
      if (std::ranges::all_of(move.subspan(axis + 1), [](auto entry) { return entry == 0; })) {
        or_in_each(sources, source, targets, target, length);
        return;
      }
      for (std::uint64_t x = 0; x < length; x += stride) {
        self(self, axis + 1, stride, source + x, target + x);
      }
    };
    along(along, 0, block_bits, 0, 0);
  }

  // Stepping back by 1, 2, 4, ... steps in turn covers every number of steps.
  void slide_back(const Ray& ray, std::span<const Word> targets, std::span<Word> sources) const {
    std::vector<Word> reach(words_for(count * block_bits));
    step_back(ray.first, targets, reach);
    const auto fits = [](std::int64_t entry, std::uint64_t size) {
      return static_cast<std::uint64_t>(std::abs(entry)) < size;
    };
    for (std::vector<std::int64_t> leap = ray.step; std::ranges::equal(leap, sizes, fits);) {
      step_back(leap, reach, reach);
      for (std::int64_t& entry : leap) entry *= 2;
    }
    for (std::size_t w = 0; w < reach.size(); ++w) sources[w] |= reach[w];
  }
};

void add_for_box(const Box& box, std::uint64_t stride, std::uint64_t positions,
                 const BitTable& targets, BitTable& sources, FunctionRef<void()> poll) {
  const std::uint64_t bits = box.size() * stride;
  for_each_piece(positions / bits, bits, 1 << 18, [&](std::uint64_t first, std::uint64_t count) {
    const BoxBlocks blocks{box.rule().sizes, bits, count, poll};
    const auto own_targets = targets.words().subspan(first * bits / word_bits);
    const auto own_sources = sources.words().subspan(first * bits / word_bits);
    for (std::size_t m = 0; m < box.move_count(); ++m) {
      blocks.step_back(box.move(m), own_targets, own_sources);
    }
    for (const Ray& ray : box.rule().rays) blocks.slide_back(ray, own_targets, own_sources);
  });
}

void add_arc_by_arc(const Component& component, std::uint64_t stride, std::uint64_t positions,
                    const BitTable& targets, BitTable& sources, FunctionRef<void()> poll) {
  const std::uint64_t cells = positions / stride;
  for_each_piece(cells, stride, 1 << 12, [&](std::uint64_t first, std::uint64_t count) {
    poll();
    for (std::uint64_t cell = first; cell < first + count; ++cell) {
      const Vertex from = cell % component.size();
      component.any_successor(from, [&](Vertex to) {
        or_bit_range(sources.words(), cell * stride, targets.words(), (cell - from + to) * stride,
                     stride);
        return stride == 1 && test_bit(sources.words(), cell);
      });
    }
  });
}

}  // namespace

void add_term_predecessors(const Product& game, std::size_t term, const BitTable& targets,
                           BitTable& sources, const Resources& resources) {
  const auto poll = [&] {
    resources.report(static_cast<double>(term) / static_cast<double>(game.terms().size()));
  };
  resources.run([&] {
    const Component& component = game.component(term);
    if (const auto* box = component.box()) {
      add_for_box(*box, game.stride(term), game.size(), targets, sources, poll);
    } else {
      add_arc_by_arc(component, game.stride(term), game.size(), targets, sources, poll);
    }
  });
}

}  // namespace gamesum
