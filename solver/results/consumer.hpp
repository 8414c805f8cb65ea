#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "solver/results/layout.hpp"

namespace gamesum {

// A finished piece of a table: a bit is 1 where the position is P. The words are only lent.
struct Slab {
  const Layout& layout;
  std::uint64_t number;
  std::span<const Word> words;
};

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
