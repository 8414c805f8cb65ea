// What outcomes and values share: the loop over a schedule's runs, and access to the table.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "base/bits.hpp"
#include "base/resources.hpp"
#include "solver/levels/cursor.hpp"
#include "solver/levels/schedule.hpp"

namespace gamesum::levels {

// Threads write different cells of one word, so every access is atomic. None needs to order
// another: the schedule puts the writing of a cell before its reading.
[[nodiscard]] inline Word read_from_bit(std::span<Word> words, std::uint64_t bit) {
  return std::atomic_ref(words[bit / word_bits]).load(std::memory_order_relaxed) >> bit % word_bits;
}

inline void write_from_bit(std::span<Word> words, std::uint64_t bit, Word value) {
  std::atomic_ref(words[bit / word_bits])
      .fetch_or(value << bit % word_bits, std::memory_order_relaxed);
}

// Calls a copy of `label` for each position of the schedule. It takes the cursor and returns the
// number of moves that it examined.
template <class Label>
void label_all(Schedule& schedule, const Resources& resources, const Label& label) {
  constexpr std::uint64_t work_between_reports = std::uint64_t{1} << 18;
  const Cursor origin(schedule.game());
  const auto label_runs = [&](std::span<const Run> runs) {
    Cursor cursor = origin;
    Label own_label = label;
    std::uint64_t work = 0;
    for (const Run& run : runs) {
      for (cursor.seek(run.first); cursor.index() < run.first + run.length; cursor.advance()) {
        work += 1 + own_label(cursor);
        if (work < work_between_reports) continue;
        resources.report(schedule.share_done());
        work = 0;
      }
    }
    resources.report(schedule.share_done());
  };
  resources.run([&] { schedule.run(label_runs); });
}

}  // namespace gamesum::levels
