// The sliced engine's inner loops on data in the cache, in positions (bits) a second.
#include <benchmark/benchmark.h>

#include <algorithm>

#include "base/memory/pages.hpp"
#include "base/words_simd.hpp"
#include "solver/sliced/kernels/sieve.hpp"
#include "solver/sliced/run/labeller.hpp"

namespace gamesum::bench {
namespace {

constexpr std::uint64_t run_words = 2048;

void time_kernel(benchmark::State& state, std::uint64_t words, FunctionRef<void()> kernel) {
  while (state.KeepRunning()) {
    kernel();
    benchmark::ClobberMemory();
  }
  state.counters["positions"] = {static_cast<double>(words * word_bits),
                                 benchmark::Counter::kIsIterationInvariantRate};
}

void or_shifted_by(benchmark::State& state) {
  Pages to(run_words);
  const Pages from(run_words + 1);
  const auto shift = static_cast<std::uint64_t>(state.range(0));
  time_kernel(state, run_words, [&] {
    or_bits({to.words().data()}, {from.words().data(), shift}, run_words * word_bits);
  });
}
BENCHMARK(or_shifted_by)->Arg(0)->Arg(3);

void count_bits(benchmark::State& state) {
  const Pages pages(run_words);
  time_kernel(state, run_words, [&] { benchmark::DoNotOptimize(count_ones(pages.words())); });
}
BENCHMARK(count_bits);

void sieve_one_heap(benchmark::State& state) {
  Pages row(run_words);
  const BoxRule heap{{run_words * word_bits}, {1, 3, 4}};
  const sliced::Sieve sieve(heap, heap.sizes[0]);
  time_kernel(state, run_words, [&] {
    std::ranges::fill(row.words(), 0);
    Word carry = 0;
    sieve.resolve(row.words(), 0, carry, [](double) {});
  });
}
BENCHMARK(sieve_one_heap);

// One slab of 26 x 26 x 26 rows of the take-1-to-4 game: twelve moves between rows, four within.
void label_slab(benchmark::State& state, sliced::RowMethod method) {
  const auto heap = [](std::uint64_t size) {
    return Term{"", std::make_shared<Box>(BoxRule{{size}, {1, 2, 3, 4}})};
  };
  const std::uint64_t bits = static_cast<std::uint64_t>(state.range(0)) * word_bits;
  const sliced::RowChoice row{{3}, method};
  const sliced::Plan plan(Product({heap(26), heap(26), heap(26), heap(bits)}),
                          {row, {0, 1, 2}, {26, 26, 26, bits}});
  const sliced::Schedule schedule(plan, 1);
  sliced::HaloStore halos(schedule, 0, 1);
  const Resources resources;
  sliced::LabellingTools tools(plan, resources);
  sliced::Labeller labeller(plan, tools, halos, resources);
  time_kernel(state, plan.geometry.slab_words,
              [&] { benchmark::DoNotOptimize(labeller.label(0, 0).words.data()); });
}
BENCHMARK_CAPTURE(label_slab, lanes, sliced::RowMethod::lanes)
    ->ArgName("row_words")
    ->Arg(3)
    ->Arg(8);
BENCHMARK_CAPTURE(label_slab, bytes, sliced::RowMethod::bytes)
    ->ArgName("row_words")
    ->Arg(3)
    ->Arg(8);

}  // namespace
}  // namespace gamesum::bench
