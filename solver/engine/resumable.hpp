// What a checkpoint needs of an engine.
#pragma once

#include <cstdint>
#include <span>

#include "base/function_ref.hpp"
#include "solver/results/consumer.hpp"

namespace gamesum {

// Words that later work still reads. The two numbers name them, as the engine sees fit.
struct Halo {
  std::uint64_t slab = 0;
  std::size_t region = 0;
  std::span<const Word> words;
};

// Where a sweep begins, and as which of the processes that share it.
struct Outset {
  std::uint64_t slope = 1;
  std::uint64_t next_step = 0;
  std::uint64_t rank = 0;
  std::uint64_t ranks = 1;
};

// Labels a game step by step. When it pauses, its whole state is the slope, the next step and the
// halos, so another process can carry on from there.
class Resumable {
 public:
  Resumable() = default;
  Resumable(const Resumable&) = delete;
  Resumable& operator=(const Resumable&) = delete;
  virtual ~Resumable() = default;

  [[nodiscard]] virtual std::uint64_t slope() const = 0;
  [[nodiscard]] virtual std::uint64_t steps() const = 0;
  [[nodiscard]] virtual std::uint64_t next_step() const = 0;
  [[nodiscard]] bool done() const { return next_step() >= steps(); }

  // Does some work, and then goes on to the end or until `may_go_on` says no, which it asks from
  // one thread at a time. Call it inside Resources::run. If it throws, the sweep cannot go on.
  virtual void run_while(Consumers consumers, FunctionRef<bool()> may_go_on) = 0;
  void run_to_end(Consumers consumers) {
    run_while(consumers, [] { return true; });
  }

  // Every halo held.
  virtual void for_each_halo(FunctionRef<void(const Halo&)> visit) const = 0;

  // Room for a halo that was made elsewhere. Throws BadInput if there can be none such.
  [[nodiscard]] virtual std::span<Word> adopt(std::uint64_t slab, std::size_t region) = 0;
};

}  // namespace gamesum
