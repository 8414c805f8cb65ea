#pragma once

#include "solver/engine/engine.hpp"

namespace gamesum {

// An engine whose every run is a sweep.
class SweepEngine : public Engine {
 public:
  [[nodiscard]] bool keeps_checkpoints() const final { return true; }
  void run(const Product& game, const Forecast& forecast, const Resources& resources,
           Consumers consumers) const final {
    const auto whole = sweep(game, forecast, resources, {forecast.slope});
    resources.run([&] { whole->run_to_end(consumers); });
  }
};

}  // namespace gamesum
