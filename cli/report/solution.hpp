// What `solve` asks of a table and how it reports the answer, on one machine or on many.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "cli/framework/context.hpp"
#include "solver/results/count.hpp"
#include "solver/results/probe.hpp"
#include "solver/solve.hpp"
#include "store/checkpoint/durable.hpp"

namespace gamesum::cli {

// How a solve went.
struct Effort {
  EngineId engine = EngineId::automatic;
  unsigned threads = 1;
  double seconds = 0;
  std::uint64_t peak_bytes = 0;
};

// The files that --save and --checkpoint name.
[[nodiscard]] Durability files_to_keep(const Arguments& arguments);

// The count of P-positions, and the verdicts on the start and on each --at.
class Solution {
 public:
  // `spare` is the memory beside the engine.
  Solution(const Arguments& arguments, const Product& game, const Layout& layout,
           std::uint64_t spare);

  [[nodiscard]] std::array<PortableConsumer*, 2> consumers() { return {&count_, &probe_}; }

  // What --save and --checkpoint ask for, if either is given.
  [[nodiscard]] std::optional<Durability> durability(Context& context) const;

  // Once the consumers have had every slab.
  void report(Context& context, const Effort& effort) const;

 private:
  void report_json(Context& context, const Effort& effort) const;
  [[nodiscard]] std::string text(const Effort& effort) const;

  const Arguments& arguments_;
  const Product& game_;
  std::vector<PositionId> positions_;  // the start first
  CountConsumer count_;
  ProbeConsumer probe_;
};

}  // namespace gamesum::cli
