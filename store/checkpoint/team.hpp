#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "solver/engine/engine.hpp"
#include "solver/sliced/run/schedule.hpp"

namespace gamesum::checkpoint {

// What all ranks do after a step.
enum class Order : std::uint8_t { go_on, record, record_and_stop };

// The processes that share a sweep. All make the same calls in the same order. Rank 0 leads.
class Team {
 public:
  Team() = default;
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  virtual ~Team() = default;

  [[nodiscard]] virtual sliced::Share share() const = 0;

  // What each rank gave, by rank. No rank returns before all have called.
  virtual std::vector<std::string> gather(std::string own) = 0;

  // The same on every rank, given the forecast for a process alone.
  virtual std::uint64_t choose_slope(const Forecast& alone, const Resources& resources) = 0;

  // Runs the sweep's next step or steps and brings in the halos that later ones read. Returns the
  // leader's `wish`, which is `record_and_stop` soon after any rank's is.
  virtual Order step(Resumable& sweep, Consumers consumers, FunctionRef<Order()> wish) = 0;

  // The memory that halos in transit may take.
  [[nodiscard]] virtual std::uint64_t transit_bytes() const { return 0; }
};

class Solo final : public Team {
 public:
  [[nodiscard]] sliced::Share share() const override { return {}; }
  std::vector<std::string> gather(std::string own) override { return {std::move(own)}; }

  std::uint64_t choose_slope(const Forecast& alone, const Resources& resources) override {
    if (!alone.plan) return alone.slope;
    return sliced::Schedule(*alone.plan, alone.slope).within(resources).slope();
  }
  // The threads meet only when there is something to record.
  Order step(Resumable& sweep, Consumers consumers, FunctionRef<Order()> wish) override {
    sweep.run_while(consumers, [&] { return wish() == Order::go_on; });
    return wish();
  }
};

}  // namespace gamesum::checkpoint
