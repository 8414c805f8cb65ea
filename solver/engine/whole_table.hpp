#pragma once

#include "solver/engine/engine.hpp"
#include "solver/results/bit_table.hpp"

namespace gamesum {

// An engine that takes any game, move by move, and holds the whole table until it is done.
class WholeTableEngine : public Engine {
 public:
  [[nodiscard]] std::optional<Forecast> forecast(const Product& game, Cuts cuts,
                                                 const Resources& resources) const final;
  void run(const Product& game, const Forecast& forecast, const Resources& resources,
           Consumers consumers) const final {
    label(game, resources).deliver(forecast.layout, resources, consumers);
  }

 private:
  [[nodiscard]] virtual BitTable label(const Product& game, const Resources& resources) const = 0;
  [[nodiscard]] virtual double bytes(const Product& game) const = 0;  // the table included
  [[nodiscard]] virtual double cycles_per_move() const = 0;
};

}  // namespace gamesum
