#include "solver/results/bit_table.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>

#include "solver/results/recut.hpp"

namespace gamesum {
namespace {

// Calls visit(offset, bits) for the stretches of [first, first + length) that share a word.
template <class Visit>
void for_each_stretch(std::span<const Word> words, std::uint64_t first, std::uint64_t length,
                      Visit visit) {
  for (std::uint64_t offset = 0; offset < length;) {
    const std::uint64_t bit = first + offset;
    const std::uint64_t count = std::min(word_bits - bit % word_bits, length - offset);
    const Word bits = words[bit / word_bits] >> bit % word_bits & low_bits(count);
    if (bits != 0) visit(offset, bits);
    offset += count;
  }
}

// Calls put(word number, bits) so as to place `bits` from bit `first` on.
template <class Put>
void place(std::uint64_t first, Word bits, Put put) {
  const std::uint64_t shift = first % word_bits;
  put(first / word_bits, bits << shift);
  const Word spill = shift == 0 ? 0 : bits >> (word_bits - shift);
  if (spill != 0) put(first / word_bits + 1, spill);
}

}  // namespace

void BitTable::deliver(const Layout& layout, const Resources& resources, Consumers consumers,
                       const Values& values) const {
  const Layout one_row = in_one_row(layout);
  resources.run([&] {
    tbb::parallel_for(std::uint64_t{0}, layout.slab_count(), [&](std::uint64_t number) {
      resources.report(1);
      cut_out({one_row, 0, words(), values}, layout, number, [&](const Slab& slab) {
        for (Consumer* consumer : consumers) consumer->take(slab);
      });
    });
  });
}

void BitTableConsumer::take(const Slab& slab) {
  // Slabs from different threads can share a word of the table.
  const auto put = [this](std::uint64_t word, Word bits) {
    std::atomic_ref(table_.words()[word]).fetch_or(bits, std::memory_order_relaxed);
  };
  slab.layout.for_each_run(slab.number, [&](const Layout::Run& run) {
    for_each_stretch(slab.words, run.first_bit, run.length, [&](std::uint64_t offset, Word bits) {
      const std::uint64_t first = index_of(run.first) + offset * run.stride;
      if (run.stride == 1) {
        place(first, bits, put);
      } else {
        for_each_set_bit({&bits, 1},
                         [&](std::uint64_t x) { place(first + x * run.stride, 1, put); });
      }
    });
  });
}

}  // namespace gamesum
