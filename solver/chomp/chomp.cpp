#include "solver/chomp/chomp.hpp"

#include <fmt/format.h>

#include "solver/chomp/survey.hpp"
#include "solver/chomp/sweep.hpp"
#include "solver/engine/sweep_engine.hpp"

namespace gamesum {
namespace {

using chomp::Cut;

std::optional<Layers> layers_of_chomp(const Product& game, Measure measure) {
  return Layers::of(game, measure, [](const Component& term) { return term.bar().has_value(); });
}

class ChompEngine final : public SweepEngine {
 public:
  explicit ChompEngine(bool takes_sums) : takes_sums_(takes_sums) {}

  [[nodiscard]] std::optional<Forecast> forecast(const Product& game, Request request,
                                                 const Resources& resources) const override {
    if (!takes_sums_ && (game.terms().size() > 1 || game.has_pass())) return std::nullopt;
    const std::optional<Layers> layers = layers_of_chomp(game, request.measure);
    if (!layers) return std::nullopt;
    const Chomp bar = chomp::lying_flat(layers->term().bar().value());
    const chomp::Survey chosen = chomp::choose_cut(*layers, bar, resources);
    return Forecast{
        .layout = layers->layout(),
        .cycles = chosen.cycles,
        .bytes = chosen.bytes,
        .explanation = fmt::format(
            "{}\nRows that the boards of a task have in common: the first {}.",
            request.measure == Measure::outcome
                ? "A sieve from the P-positions marks all that moves to them, in runs of bits."
                : "It keeps the values that the bites in each row reach, and so visits no move.",
            chosen.cut.head_rows),
        .slope = chosen.cut.slope()};
  }

  [[nodiscard]] std::string_view obstacle(const Product& /*game*/,
                                          Measure /*measure*/) const override {
    return "it takes only a term of Chomp beside small ones, with moves in one term at a time and "
           "values below 65,536";
  }

  [[nodiscard]] double parallelism(const Product& game, const Forecast& forecast,
                                   const Resources& /*resources*/) const override {
    const Layers layers = layers_of_chomp(game, forecast.measure).value();
    const Chomp bar = chomp::lying_flat(layers.term().bar().value());
    return survey(layers, bar, Cut::of(forecast.slope), 1).parallelism;
  }

  [[nodiscard]] std::unique_ptr<Resumable> sweep(const Product& game, const Forecast& forecast,
                                                 const Resources& resources,
                                                 Outset outset) const override {
    Layers layers = layers_of_chomp(game, forecast.measure).value();
    const Chomp bar = chomp::lying_flat(layers.term().bar().value());
    const Cut cut = Cut::of(outset.slope);
    if (cut.head_rows >= bar.rows()) throw BadInput("the saved state is not of this bar");
    resources.require(survey(layers, bar, cut, resources.thread_count()).bytes, "the chomp engine");
    return chomp::make_sweep(std::move(layers), resources, outset);
  }

 private:
  bool takes_sums_;
};

}  // namespace

const Engine& chomp_engine() {
  static const ChompEngine engine(true);
  return engine;
}

const Engine& lone_chomp_engine() {
  static const ChompEngine engine(false);
  return engine;
}

}  // namespace gamesum
