// Seen from one term, a table is a list of blocks, each with `stride` bits per vertex:
//
//   | vertex 0 | vertex 1 | ... | vertex n-1 || vertex 0 | vertex 1 | ...
//
// A move stays in its block and keeps its place among those bits, so following it backwards joins
// one range of bits into another.
#include "lab/verify/term_moves.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <numeric>

#include "graph/model/box.hpp"

namespace gamesum {
namespace {

void or_bit_range(std::span<Word> into, std::uint64_t to, std::span<const Word> bits,
                  std::uint64_t from, std::uint64_t count) {
  while (count > 0) {
    Word* const out = &into[to / word_bits];
    const Word* const in = &bits[from / word_bits];
    const std::uint64_t shift = from % word_bits;
    std::uint64_t done = std::min(count, word_bits - to % word_bits);
    if (done == word_bits) {
      const std::uint64_t words = count / word_bits;
      if (shift == 0) {
        for (std::uint64_t w = 0; w < words; ++w) out[w] |= in[w];
      } else {
        for (std::uint64_t w = 0; w < words; ++w)
          out[w] |= in[w] >> shift | in[w + 1] << (word_bits - shift);
      }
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

void raise_numbers(std::byte* out, const std::byte* in, std::uint64_t bytes) {
  for (std::uint64_t at = 0; at < bytes; at += sizeof(std::uint32_t)) {
    std::uint32_t own = 0;
    std::uint32_t other = 0;
    std::memcpy(&own, out + at, sizeof(own));
    std::memcpy(&other, in + at, sizeof(other));
    own = std::max(own, other);
    std::memcpy(out + at, &own, sizeof(own));
  }
}

// Calls visit(first, count) for pieces of `units` stretches of `bits` each, in parallel. A piece
// fills whole words, so threads never share one.
void for_each_piece(std::uint64_t units, std::uint64_t bits, std::uint64_t bits_per_piece,
                    FunctionRef<void(std::uint64_t, std::uint64_t)> visit) {
  const std::uint64_t least = word_bits / std::gcd(bits, word_bits);
  const std::uint64_t piece = least * ceil_div(bits_per_piece / least, bits);
  tbb::parallel_for(std::uint64_t{0}, ceil_div(units, piece), [&](std::uint64_t number) {
    visit(number * piece, std::min(piece, units - number * piece));
  });
}

// Consecutive blocks of a term that is a box.
struct BoxBlocks {
  const TermMoves& term;
  std::span<const std::uint64_t> sizes;
  std::uint64_t block_bits = 0;
  std::uint64_t count = 0;

  // join_range in every block. Blocks that tile a word are done a word at a time.
  void join_in_each(std::span<Word> into, std::uint64_t to, std::span<const Word> bits,
                    std::uint64_t from, std::uint64_t length) const {
    if (term.join == Join::any_bit && word_bits % block_bits == 0 && length > 0) {
      const Word ranges = ~Word{0} / low_bits(block_bits) * low_bits(length);
      for (std::uint64_t w = 0; w < words_for(count * block_bits); ++w)
        into[w] |= (bits[w] >> from & ranges) << to;
      return;
    }
    for (std::uint64_t block = 0; block < count * block_bits; block += block_bits) {
      join_range(term.join, into, block + to, bits, block + from, length);
    }
  }

  // Joins into each point of `sources` the point of `targets` where `move` lands, if it is in the
  // box. Returns how many bits apart the two are.
  std::uint64_t step_back(std::span<const std::int64_t> move, std::span<const Word> targets,
                          std::span<Word> sources) const {
    term.poll();
    std::uint64_t apart = 0;
    const auto along = [&](const auto& self, std::size_t axis, std::uint64_t bits,
                           std::uint64_t source, std::uint64_t target) -> void {
      const std::uint64_t stride = bits / sizes[axis];
      const auto distance = static_cast<std::uint64_t>(std::abs(move[axis]));
      const std::uint64_t length = (sizes[axis] - distance) * stride;
      (move[axis] > 0 ? source : target) += distance * stride;
      if (std::ranges::all_of(move.subspan(axis + 1), [](auto entry) { return entry == 0; })) {
        join_in_each(sources, source, targets, target, length);
        apart = source - target;
        return;
      }
      for (std::uint64_t x = 0; x < length; x += stride) {
        self(self, axis + 1, stride, source + x, target + x);
      }
    };
    along(along, 0, block_bits, 0, 0);
    return apart;
  }

  // A ray on a heap of single bits: it reaches a target from everywhere far enough above the
  // lowest.
  void fill_above_lowest(const Ray& ray, std::span<const Word> targets,
                         std::span<Word> sources) const {
    for (std::uint64_t block = 0; block < count * block_bits; block += block_bits) {
      const std::uint64_t end = block + block_bits;
      std::uint64_t lowest = block;
      while (lowest < end && targets[lowest / word_bits] >> lowest % word_bits == 0)
        lowest += word_bits - lowest % word_bits;
      if (lowest >= end) continue;
      lowest += std::countr_zero(targets[lowest / word_bits] >> lowest % word_bits);
      set_bits(sources, lowest + ray.first[0], end);
    }
  }

  // `reach` starts as the targets. Stepping it back by 1, 2, 4, ... steps in turn covers every
  // number of steps, and a leap of a word or more reads what it has just written, so it is the
  // last.
  void slide_back(const Ray& ray, std::span<Word> reach, std::span<Word> sources) const {
    const auto fits = [](std::int64_t entry, std::uint64_t size) {
      return static_cast<std::uint64_t>(std::abs(entry)) < size;
    };
    for (std::vector<std::int64_t> leap = ray.step; std::ranges::equal(leap, sizes, fits);) {
      if (step_back(leap, reach, reach) >= word_bits) break;
      for (std::int64_t& entry : leap) entry *= 2;
    }
    step_back(ray.first, reach, sources);
  }
};

// The tables start at `first_vertex`, and the first `skipped` vertices are only there to be read.
void add_arc_by_arc(const TermMoves& term, const Bits& targets, Bits& sources, std::uint64_t bits,
                    Vertex first_vertex = 0, Vertex skipped = 0) {
  const std::uint64_t stride = term.stride;
  for_each_piece(bits / stride, stride, 1 << 12, [&](std::uint64_t first, std::uint64_t count) {
    term.poll();
    for (std::uint64_t place = std::max(first, skipped); place < first + count; ++place) {
      const Vertex from = (first_vertex + place) % term.component.size();
      term.component.any_successor(from, [&](Vertex to) {
        join_range(term.join, sources, place * stride, targets, (place - from + to) * stride,
                   stride);
        return stride == 1 && test_bit(sources, place);
      });
    }
  });
}

}  // namespace

void join_range(Join join, std::span<Word> into, std::uint64_t to, std::span<const Word> bits,
                std::uint64_t from, std::uint64_t count) {
  if (join == Join::any_bit) return or_bit_range(into, to, bits, from, count);
  raise_numbers(std::as_writable_bytes(into).data() + to / 8, std::as_bytes(bits).data() + from / 8,
                count / 8);
}

void TermMoves::add(const Bits& targets, Bits& sources, std::uint64_t bits) const {
  const Box* const box = component.box();
  if (box == nullptr) return add_arc_by_arc(*this, targets, sources, bits);
  const std::uint64_t block = box->size() * stride;
  for_each_piece(bits / block, block, 1 << 17, [&](std::uint64_t first, std::uint64_t count) {
    const BoxBlocks blocks{*this, box->rule().sizes, block, count};
    const std::uint64_t first_word = first * block / word_bits;
    const auto own_targets = std::span(targets).subspan(first_word, words_for(count * block));
    const auto own_sources = std::span(sources).subspan(first_word);
    for (std::size_t m = 0; m < box->move_count(); ++m) {
      blocks.step_back(box->move(m), own_targets, own_sources);
    }
    for (const Ray& ray : box->rule().rays) {
      if (stride == 1 && block > word_bits && ray.step == std::vector<std::int64_t>{1}) {
        blocks.fill_above_lowest(ray, own_targets, own_sources);
        continue;
      }
      Bits reach(own_targets.begin(), own_targets.end());
      blocks.slide_back(ray, reach, own_sources);
    }
  });
}

std::uint64_t LeadingTerm::layers_of(const Component& component) {
  return component.box() != nullptr ? component.box()->rule().sizes[0] : component.size();
}

std::uint64_t LeadingTerm::reach_of(const Component& component) {
  std::uint64_t reach = 0;
  const auto cover = [&](auto layers) { reach = std::max(reach, static_cast<Vertex>(layers)); };
  if (const Box* const box = component.box()) {
    for (std::size_t m = 0; m < box->move_count(); ++m) cover(box->move(m)[0]);
    for (const Ray& ray : box->rule().rays) cover(std::max(ray.first[0], ray.step[0]));
  } else if (component.listing()) {
    for (Vertex from = 0; from < component.size(); ++from)
      component.for_each_successor(from, [&](Vertex to) { cover(from - to); });
  } else {
    cover(component.size());
  }
  return std::min(reach, layers_of(component));
}

// The new layers go behind the remembered ones, and the two are treated as a shorter term.
void LeadingTerm::add_next(const Bits& targets, Bits& sources, std::uint64_t bits) {
  const Component& component = moves_.component;
  const std::uint64_t layer = moves_.stride * (component.size() / layers_of(component));
  if (bits / layer == layers_of(component)) return moves_.add(targets, sources, bits);
  const std::uint64_t known = std::min(done_, reach_);
  const std::uint64_t all = known * layer + bits;
  reached_.assign(words_for(all), 0);
  const auto with_past = [&](std::size_t number, FunctionRef<void(Bits&)> work) {
    pasts_.resize(std::max(pasts_.size(), number + 1));
    Bits& past = pasts_[number];
    longer_ = past;
    longer_.resize(words_for(all));
    or_bit_range(longer_, known * layer, targets, 0, bits);
    work(longer_);
    past.assign(words_for(reach_ * layer), 0);
    or_bit_range(past, 0, longer_, all - reach_ * layer, reach_ * layer);
  };
  if (const Box* const box = component.box()) {
    std::vector<std::uint64_t> sizes = box->rule().sizes;
    sizes[0] = all / layer;
    const BoxBlocks blocks{moves_, sizes, all, 1};
    const auto step_back = [&](Bits& longer) {
      for (std::size_t m = 0; m < box->move_count(); ++m)
        blocks.step_back(box->move(m), longer, reached_);
    };
    if (box->move_count() > 0) with_past(0, step_back);
    for (std::size_t number = 0; const Ray& ray : box->rule().rays)
      with_past(++number, [&](Bits& reach) { blocks.slide_back(ray, reach, reached_); });
  } else {
    with_past(0, [&](Bits& longer) {
      add_arc_by_arc(moves_, longer, reached_, all, done_ - known, known);
    });
  }
  join_range(moves_.join, sources, 0, reached_, known * layer, bits);
  done_ += bits / layer;
}

}  // namespace gamesum
