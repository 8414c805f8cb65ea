#include "solver/sliced/kernels/sieve.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <utility>

#include "base/words_simd.hpp"
#include "solver/sliced/kernels/gather_simd.hpp"
#include "solver/sliced/plan/windows.hpp"

namespace gamesum::sliced {
namespace {

constexpr std::uint64_t steps_between_reports = std::uint64_t{1} << 20;
constexpr Word all_blocked = ~Word{0};

}  // namespace

Sieve::Sieve(const BoxRule& heap, std::uint64_t bits)
    : bits_(bits), leading_run_(leading_run(heap.moves)), rays_(heap.rays) {
  for (const Ray& ray : rays_) {
    for (std::int64_t take = ray.first[0]; take < std::int64_t{word_bits}; take += ray.step[0]) {
      within_word_ |= Word{1} << take;
    }
  }
  for (unsigned shift = 0; shift < word_bits; ++shift) far_.push_back({shift});
  within_chunk_ = far_;
  for_each_run(heap.moves, [&](TakeList run) {
    const bool is_range = run.size() >= word_bits;
    if (is_range) {
      runs_.push_back({static_cast<std::uint64_t>(run[0]), static_cast<std::uint64_t>(run.back())});
    }
    for (const std::uint64_t take : run) {
      if (take < word_bits) {
        within_word_ |= Word{1} << take;
      } else if (!is_range && take < bits) {
        const bool is_far = take / word_bits >= sieve_chunk_words;
        (is_far ? far_ : within_chunk_)[take % word_bits].words.push_back(take / word_bits);
        far_takes_ += is_far ? 1 : 0;
        ++steps_per_word_;
      }
    }
  });
  steps_per_word_ += runs_.size();
  for (std::vector<Alike>* takes : {&within_chunk_, &far_}) {
    std::erase_if(*takes, [](const Alike& alike) { return alike.words.empty(); });
  }
}

void Sieve::resolve(std::span<Word> row, std::uint64_t first, Word& carry,
                    RowProgress progress) const {
  const std::uint64_t carried = carry - std::min(carry, first);
  Front front{!rays_.empty() && carry != 0 ? carried : ~first};
  if (rays_.empty()) set_bits(row, 0, std::min(carried, bits_));

  const std::uint64_t chunk_words =
      far_.empty() ? ceil_div(steps_between_reports, steps_per_word_) : sieve_chunk_words;
  const auto is_open = [&](std::uint64_t w) { return w * word_bits < std::min(front.end, bits_); };
  Unpushed unpushed;
  std::uint64_t steps = 0;
  std::uint64_t chunk = 0;
  for (; is_open(chunk); chunk += chunk_words) {
    const std::uint64_t end = std::min(chunk + chunk_words, row.size());
    if (unpushed.bits != 0) pull(row, chunk, unpushed);
    resolve_words(row, chunk, end, front);
    if (!far_.empty()) push_or_leave(row, chunk, end, unpushed);
    steps += (end - chunk) * steps_per_word_;
    if (steps < steps_between_reports) continue;
    progress(static_cast<double>(chunk) / static_cast<double>(row.size()));
    steps = 0;
  }
  if (chunk < row.size()) std::ranges::fill(row.subspan(chunk), 0);
  if (front.after_p > 0) carry = first + (rays_.empty() ? front.after_p + leading_run_ : front.end);
}

void Sieve::resolve_words(std::span<Word> row, std::uint64_t w, std::uint64_t end,
                          Front& front) const {
  constexpr std::uint64_t least_vector_search = 8;
  const Word near = within_word_;
  for (; w < end && w * word_bits < front.end; ++w) {
    if (w + least_vector_search < end && (row[w] & row[w + 1]) == all_blocked) {
      const std::uint64_t blocked = first_word_unlike(row.subspan(w, end - w), all_blocked);
      std::fill_n(&row[w], blocked, 0);
      w += blocked - 1;
      continue;
    }
    Word free = ~row[w] & low_bits(std::min(front.end, bits_) - w * word_bits);
    Word p = near == 1 ? std::exchange(free, 0) : 0;
    Word in_next_word = 0;
    while (free != 0) {
      const int bit = std::countr_zero(free);
      p |= Word{1} << bit;
      free &= ~(near << bit);
      in_next_word |= near >> 1 >> (word_bits - 1 - bit);
    }
    row[w] = p;
    if (p == 0) continue;
    if (w + 1 < row.size()) row[w + 1] |= in_next_word;
    push(row.subspan(w), p, within_chunk_);
    block_runs_and_rays(row, w, front);
  }
  std::fill(row.data() + w, row.data() + end, 0);
}

// The P-positions of a word are closer than a run is long, so they block one range.
void Sieve::block_runs_and_rays(std::span<Word> row, std::uint64_t w, Front& front) const {
  const std::uint64_t next_word = (w + 1) * word_bits;
  const std::uint64_t lowest = w * word_bits + std::countr_zero(row[w]);
  const std::uint64_t after_p = next_word - std::countl_zero(row[w]);
  for (const auto [first, last] : runs_) {
    const std::uint64_t blocked_until = front.after_p > 0 ? front.after_p + last : 0;
    set_bits(row, std::max({lowest + first, next_word, blocked_until}),
             std::min(after_p + last, bits_));
  }
  front.after_p = after_p;
  for (const Ray& ray : rays_) {
    const auto step = static_cast<std::uint64_t>(ray.step[0]);
    if (step == 1) {
      front.end = std::min(front.end, lowest + ray.first[0]);
      continue;
    }
    for_each_set_bit(row.subspan(w, 1), [&](std::uint64_t bit) {
      for (auto x = w * word_bits + bit + step; x < std::min(front.end, bits_); x += step) {
        if (x >= next_word) set_bit(row, x);
      }
    });
  }
}

// A chunk is left to the pulls if it would take many pushes; but a bit that is set in only one of
// its words is pushed all the same, so that the pulls need not look at that bit of any word.
void Sieve::push_or_leave(std::span<Word> row, std::uint64_t chunk, std::uint64_t end,
                          Unpushed& unpushed) const {
  const auto words = row.subspan(chunk, end - chunk);
  const auto is_dear_without = [&](Word left) {
    const std::uint64_t pushes =
        std::ranges::count_if(words, [=](Word p) { return (p & ~left) != 0; });
    return pushes * far_takes_ > 2 * far_takes_ + 32 * far_.size();
  };
  Word left = 0;
  if (chunk > 0 && is_dear_without(0)) {
    left = unpushed.bits;
    Word seen = 0;
    for (const Word p : words) {
      left |= seen & p;
      seen |= p;
    }
    if (is_dear_without(left)) left |= seen;
    unpushed = {unpushed.bits != 0 ? unpushed.first : chunk, end - 1, left};
  }
  for (std::uint64_t w = chunk; w < end; ++w) push(row.subspan(w), row[w] & ~left, far_);
}

// From the first word of `row`.
void Sieve::push(std::span<Word> row, Word p, std::span<const Alike> takes) {
  if (p == 0) return;
  for (const Alike& alike : takes) {
    const Word low = p << alike.shift;
    const Word high = p >> 1 >> (word_bits - 1 - alike.shift);
    for (const std::uint64_t words : alike.words) {
      if (words >= row.size()) break;
      row[words] |= low;
      if (words + 1 < row.size()) row[words + 1] |= high;
    }
  }
}

// ORs into a chunk what the far takes reach. Takes that are alike share one shift, and are skipped
// once they can reach nothing from a bit that is still open in some word.
void Sieve::pull(std::span<Word> row, std::uint64_t chunk, Unpushed sources) const {
  constexpr std::ptrdiff_t takes_at_once = 256;
  const auto words = row.subspan(chunk, std::min(sieve_chunk_words, row.size() - chunk));
  const auto open_bits = [&] {
    return ~std::reduce(words.begin(), words.end(), all_blocked, std::bit_and());
  };
  Word open = open_bits();
  std::array<Word, sieve_chunk_words + 1> reached;
  std::array<const Word*, takes_at_once> starts;
  for (const Alike& alike : far_) {
    const Word blockable = std::rotl(sources.bits, static_cast<int>(alike.shift));
    if ((open & blockable) == 0) continue;
    auto first = std::ranges::lower_bound(alike.words, chunk - 1 - sources.last);
    const auto end = std::ranges::lower_bound(alike.words, chunk + words.size() - sources.first);
    while (first != end && (open & blockable) != 0) {
      const std::ptrdiff_t count = std::min(end - first, takes_at_once);
      std::transform(first, first + count, starts.begin(),
                     [before = &row[chunk - 1]](std::uint64_t back) { return before - back; });
      first += count;
      const SliceTarget target{reached.data(), static_cast<std::size_t>(count)};
      gather_slices({&target, 1}, starts.data(),
                    {.runs = 1, .run_words = reached.size(), .overwrites = true});
      or_bits({words.data()}, {reached.data(), word_bits - alike.shift}, words.size() * word_bits);
      open = open_bits();
    }
  }
}

}  // namespace gamesum::sliced
