#include "store/table/table.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include "base/memory/pages.hpp"

namespace gamesum {
namespace {

// Visits ranges of 0..count-1 in parallel. The visitor calls `finished` for each few that it did.
template <class Visit>
void visit_in_parallel(std::uint64_t count, const Resources& resources, Visit visit) {
  std::atomic<std::uint64_t> done = 0;
  const auto finished = [&](std::uint64_t more) {
    resources.report(static_cast<double>(done += more) / static_cast<double>(count));
  };
  resources.run([&] {
    tbb::parallel_for(tbb::blocked_range<std::uint64_t>(0, count),
                      [&](const auto& range) { visit(range.begin(), range.end(), finished); });
  });
}

// Consumers count on it that the bits past a row's end and past the game's edge are 0.
bool has_stray_bits(const Slab& slab) {
  const Layout& layout = slab.layout;
  if (layout.positions_in(slab.number) == slab.words.size() * word_bits) return false;
  const std::vector<std::uint64_t> origin = layout.origin(slab.number);
  const auto length = [&](std::size_t a) {
    return std::min(layout.axes()[a].extent, layout.axes()[a].size - origin[a]);
  };
  const std::size_t outer = layout.outer_axes();
  const std::uint64_t row_bits = layout.row_bits() / layout.axes()[outer].extent * length(outer);
  const auto search = [&](const auto& self, std::size_t a, std::span<const Word> words) -> bool {
    const auto any_from = [&](std::size_t first) {
      return std::ranges::any_of(words.subspan(first), [](Word word) { return word != 0; });
    };
    if (a == outer) {
      const std::size_t last = (row_bits - 1) / word_bits;
      return (words[last] & ~low_bits(row_bits - last * word_bits)) != 0 || any_from(last + 1);
    }
    const std::size_t step = words.size() / layout.axes()[a].extent;
    for (std::uint64_t x = 0; x < length(a); ++x) {
      if (self(self, a + 1, words.subspan(x * step, step))) return true;
    }
    return any_from(length(a) * step);
  };
  return search(search, 0, slab.words);
}

}  // namespace

Table::Table(const std::filesystem::path& path, const Resources& resources)
    : file_(std::make_shared<table::BlockReader>(path)),
      described_(read_description(file_, resources)) {}

Slab Table::read_slab(std::uint64_t number, std::span<Word> words) const {
  for (std::uint64_t part = 0; part < described_.blocks.per_slab(); ++part) {
    file_->read(described_.blocks.first_of(number) + part,
                writable_chars_of(table::BlockMap::part_of(words, part)));
  }
  const Slab slab{layout(), number, words};
  if (has_stray_bits(slab)) {
    throw BadInput(table::damaged(file_->name(), "it labels positions outside its game"));
  }
  return slab;
}

Outcome Table::outcome(PositionId position) const {
  constexpr std::uint64_t block_words = table::BlockMap::block_words;
  const auto [slab, bit] = layout().locate(position);
  const std::uint64_t part = bit / word_bits / block_words;
  std::vector<Word> words(std::min(block_words, layout().slab_words() - part * block_words));
  file_->read(described_.blocks.first_of(slab) + part, writable_chars_of(std::span(words)));
  return test_bit(words, bit % (block_words * word_bits)) ? Outcome::p : Outcome::n;
}

std::vector<Verdict> Table::verdicts(std::span<const PositionId> positions,
                                     const Resources& resources) const {
  ProbeConsumer probe(game(), layout(), positions, resources.less(reading_bytes(resources)).memory);
  deliver(resources, std::array<Consumer*, 1>{&probe},
          [&](std::uint64_t slab) { return probe.needs(slab); });
  return probe.verdicts();
}

double Table::reading_bytes(const Resources& resources) const {
  const auto threads = std::min<std::uint64_t>(resources.thread_count(), layout().slab_count());
  return static_cast<double>(threads) *
         static_cast<double>(layout().slab_words() * sizeof(Word) + 2 * table::sealed_block_bytes);
}

void Table::deliver(const Resources& resources, Consumers consumers,
                    const std::function<bool(std::uint64_t)>& wanted) const {
  resources.require(reading_bytes(resources), "reading the table");
  const auto deliver_range = [&](std::uint64_t begin, std::uint64_t end, const auto& finished) {
    Pages room;
    for (std::uint64_t number = begin; number < end; ++number) {
      if (wanted && !wanted(number)) continue;
      if (room.words().empty()) room = Pages(layout().slab_words());
      const Slab slab = read_slab(number, room.words());
      for (Consumer* consumer : consumers) consumer->take(slab);
      finished(number + 1 - std::exchange(begin, number + 1));
    }
    finished(end - begin);
  };
  visit_in_parallel(layout().slab_count(), resources, deliver_range);
}

void Table::check_integrity(const Resources& resources) const {
  const auto check_range = [&](std::uint64_t begin, std::uint64_t end, const auto& finished) {
    for (std::uint64_t block = begin; block < end; ++block) {
      file_->check(block);
      finished(1);
    }
  };
  visit_in_parallel(described_.blocks.count(), resources, check_range);
}

bool is_table_file(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return false;
  std::string start(table::magic.size(), '\0');
  start.resize(File::to_read(path).read_at(0, start));
  return table::starts_like_table(start);
}

}  // namespace gamesum
