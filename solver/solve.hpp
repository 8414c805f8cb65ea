#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/resources.hpp"
#include "graph/model/product.hpp"
#include "solver/results/bit_table.hpp"
#include "solver/results/consumer.hpp"

namespace gamesum {

namespace sliced {
struct Plan;
struct Shape;
}  // namespace sliced

enum class Engine : std::uint8_t { automatic, reference, levels, sliced };

[[nodiscard]] std::string_view name_of(Engine engine);

// What solving a game will take, worked out without labelling anything.
struct Forecast {
  Engine engine;  // never `automatic`
  Layout layout;  // depends on the game alone, so every engine delivers the same slabs
  double bytes;   // the engine's peak, apart from components and consumers; it may exceed the limit
  std::string explanation;                   // why this engine and layout, in lines for a person
  std::shared_ptr<const sliced::Plan> plan;  // set if the game will be solved by a sliced::Sweep
};

// Throws BadInput if the engine that was asked for cannot take the game.
[[nodiscard]] Forecast forecast(const Product& game, Engine engine, const Resources& resources);

// For a sweep of this shape.
[[nodiscard]] Forecast sweep_forecast(const Product& game, sliced::Shape shape,
                                      const Resources& resources);

// Labels every position and hands the slabs to the consumers. Throws TooLarge before it starts if
// the forecast does not fit.
void solve(const Product& game, const Forecast& forecast, const Resources& resources,
           Consumers consumers);

// The same for callers that need the whole table at once.
[[nodiscard]] BitTable solve_to_table(const Product& game, Engine engine = Engine::automatic,
                                      const Resources& resources = {});

}  // namespace gamesum
