#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "solver/results/layout.hpp"
#include "solver/results/values.hpp"

namespace gamesum {

// A finished piece of a table: a bit is 1 where the position is P. Its memory is only lent.
struct Slab {
  const Layout& layout;
  std::uint64_t number;
  std::span<const Word> words;

  // Empty for outcomes. Otherwise one for each bit, and 0 where there is no position. The cells'
  // width may differ from slab to slab.
  Values values = {};

  [[nodiscard]] bool has_values() const {
    return std::visit([](auto cells) { return !cells.empty(); }, values);
  }
};

// Calls `visit` for those of `count` bits from `first` on that are 1, numbering them from 0.
template <class Visit>
void for_each_set_bit(std::span<const Word> words, std::uint64_t first, std::uint64_t count,
                      Visit visit) {
  for (std::uint64_t offset = 0; offset < count;) {
    const std::uint64_t bit = first + offset;
    const Word part = words[bit / word_bits] >> bit % word_bits & low_bits(count - offset);
    for_each_set_bit({&part, 1}, [&](std::uint64_t x) { visit(offset + x); });
    offset += word_bits - bit % word_bits;
  }
}

// Where results go. Each slab arrives once, in no fixed order, from many threads at a time.
class Consumer {
 public:
  Consumer() = default;
  Consumer(const Consumer&) = delete;
  Consumer& operator=(const Consumer&) = delete;
  virtual ~Consumer() = default;

  virtual void take(const Slab& slab) = 0;
};

// A consumer whose findings can move to another process: through a checkpoint, or between ranks.
// Neither call overlaps a `take`.
class PortableConsumer : public Consumer {
 public:
  [[nodiscard]] virtual std::string findings() = 0;

  // Adds the findings of a like consumer that took other slabs.
  virtual void absorb(std::string_view findings) = 0;
};

using Consumers = std::span<Consumer* const>;

}  // namespace gamesum
