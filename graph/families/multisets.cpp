#include "graph/families/multisets.hpp"

#include <algorithm>
#include <cmath>

namespace gamesum {

// The partitions of t into h heaps either have a heap of 1, or stay so with 1 off every heap.
double count_multisets(const MultisetShape& shape) {
  std::vector<double> partitions{1};  // by tokens, into `heaps` heaps
  partitions.resize(shape.most_tokens + 1);
  double count = shape.admits(0, 0) ? 1 : 0;
  for (std::uint64_t heaps = 1; heaps <= shape.most_heaps; ++heaps) {
    std::vector<double> next(partitions.size());
    for (std::uint64_t tokens = heaps; tokens <= shape.most_tokens; ++tokens) {
      next[tokens] = partitions[tokens - 1] + next[tokens - heaps];
      if (shape.admits(heaps, tokens)) count += next[tokens];
    }
    partitions = std::move(next);
  }
  return count;
}

// Rows are filled from the longest lists to the empty one, whose row therefore comes last.
MultisetNumbering::MultisetNumbering(const MultisetShape& shape)
    : most_heaps_(shape.most_heaps),
      most_tokens_(shape.most_tokens),
      row_starts_((most_heaps_ + 1) * (most_tokens_ + 1)) {
  const auto for_each_row = [this](const auto& visit) {
    for (std::uint64_t heaps = most_heaps_; heaps > 0; --heaps) {
      for (std::uint64_t tokens = heaps; tokens <= most_tokens_; ++tokens) visit(heaps, tokens);
    }
    visit(0, 0);
  };
  std::uint64_t entries = 0;
  for_each_row([&](std::uint64_t heaps, std::uint64_t tokens) {
    entries += largest_next(heaps, tokens) + 1;
  });
  counts_.reserve(entries);
  for_each_row([&](std::uint64_t heaps, std::uint64_t tokens) {
    row_starts_[heaps * (most_tokens_ + 1) + tokens] = counts_.size();
    counts_.push_back(shape.admits(heaps, tokens) ? 1 : 0);
    for (std::uint64_t next = 1; next <= largest_next(heaps, tokens); ++next) {
      const std::uint64_t bound = std::min(next, largest_next(heaps + 1, tokens + next));
      counts_.push_back(counts_.back() + counts_[row_start(heaps + 1, tokens + next) + bound]);
    }
  });
}

// The last heap so far is at most the mean.
std::uint64_t MultisetNumbering::largest_next(std::uint64_t heaps, std::uint64_t tokens) const {
  if (heaps == most_heaps_) return 0;
  return heaps == 0 ? most_tokens_ : std::min(most_tokens_ - tokens, tokens / heaps);
}

double MultisetNumbering::bytes_for(std::uint64_t most_heaps, std::uint64_t most_tokens) {
  const auto heaps = static_cast<double>(most_heaps);
  const auto tokens = static_cast<double>(most_tokens) + 1;
  return (2 * (heaps + 1) * tokens + tokens * tokens / 2 * std::log(heaps)) * sizeof(std::uint64_t);
}

std::uint64_t MultisetNumbering::bytes() const {
  return (counts_.size() + row_starts_.size()) * sizeof(std::uint64_t);
}

Heaps MultisetNumbering::at(std::uint64_t number) const {
  Heaps heaps;
  std::uint64_t bound = most_tokens_;
  for (std::uint64_t tokens = 0;; tokens += bound) {
    const std::uint64_t* const row = ways_on(heaps.size(), tokens);
    if (number < row[0]) return heaps;
    const std::uint64_t* const last = row + std::min(bound, most_tokens_ - tokens);
    bound = static_cast<std::uint64_t>(std::upper_bound(row + 1, last, number) - row);
    number -= row[bound - 1];
    heaps.push_back(bound);
  }
}

std::optional<std::uint64_t> MultisetNumbering::find(std::span<const std::uint64_t> heaps) const {
  Prefix prefix;
  for (const std::uint64_t heap : heaps) {
    if (heap > largest_next(prefix.heaps, prefix.tokens)) return std::nullopt;
    prefix = extended(prefix, heap);
  }
  if (!admits(prefix.heaps, prefix.tokens)) return std::nullopt;
  return prefix.number;
}

}  // namespace gamesum
