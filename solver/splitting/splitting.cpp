// Every move lowers twice the tokens less the heaps. The grades with one such number are a wave of
// tasks. When all are done, the table is spelt out in the order of the vertices, slab by slab.
#include "solver/splitting/splitting.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "solver/engine/sweep_engine.hpp"
#include "solver/splitting/labeller.hpp"

namespace gamesum {
namespace splitting {
namespace {

// A heap that never splits is a path, and has one position in each grade.
std::optional<Layers> layers_of(const Product& game, Measure measure) {
  return Layers::of(game, measure, [](const Component& term) {
    return term.splitting() != nullptr && term.splitting()->numbering.most_heaps() > 1;
  });
}

struct Work {
  explicit Work(Layers stack)
      : layers(std::move(stack)),
        game(*layers.term().splitting()),
        grades({game.numbering.most_heaps(), game.numbering.most_tokens()}),
        measure(layers.measure()) {}

  [[nodiscard]] std::uint64_t waves() const { return 2 * game.numbering.most_tokens() + 1; }

  [[nodiscard]] std::vector<Grade> grades_of(std::uint64_t wave) const {
    std::vector<Grade> found;
    for (std::uint64_t heaps = wave % 2; heaps <= game.numbering.most_heaps(); heaps += 2) {
      if (game.numbering.admits(heaps, (wave + heaps) / 2)) {
        found.push_back({heaps, (wave + heaps) / 2});
      }
    }
    return found;
  }

  // The members of the widest wave, and those of each wave's largest grade together.
  struct Sizes {
    double widest_wave = 0;
    double in_largest_grades = 0;
  };
  [[nodiscard]] Sizes sizes() const {
    Sizes found;
    for (std::uint64_t wave = 0; wave < waves(); ++wave) {
      double sum = 0;
      double largest = 0;
      for (const Grade grade : grades_of(wave)) {
        sum += static_cast<double>(grades.size(grade));
        largest = std::max(largest, static_cast<double>(grades.size(grade)));
      }
      found = {std::max(found.widest_wave, sum), found.in_largest_grades + largest};
    }
    return found;
  }

  // A multiset has about sqrt(tokens) sizes of heap, and a split's target is held without each.
  [[nodiscard]] double bytes(unsigned threads) const {
    const double heap_sizes = std::sqrt(static_cast<double>(game.numbering.most_tokens()));
    const SplitRule& rule = game.rule;
    const double copies = 4 + static_cast<double>(rule.trims.size() + rule.removals.size()) +
                          (rule.takes_any_number ? 2 * heap_sizes : 0) +
                          heap_sizes * static_cast<double>(rule.splits.size());
    return GradedTable::bytes_for(layers, grades) + HeapMasks::bytes_for(grades) +
           copies * sizes().widest_wave / 8 + layers.bytes(threads);
  }

  // Fitted to the five families at 10^6 to 10^8 positions.
  [[nodiscard]] double labelling_cycles() const {
    const auto tokens = static_cast<double>(game.numbering.most_tokens());
    const SplitRule& rule = game.rule;
    const auto per_value = static_cast<double>(
        10 + 5 * rule.trims.size() + 20 * rule.splits.size() + (rule.takes_any_number ? 45 : 0));
    const double values = measure == Measure::outcome ? 1 : measure == Measure::grundy ? 11 : 14;
    const auto size = static_cast<double>(layers.term().size());
    const auto grade_count = static_cast<double>(grades.count()) / 2;
    return values *
           (static_cast<double>(layers.count()) * per_value * (size + grade_count * tokens) +
            layers.moves() * (size / 16 + 20 * grade_count));
  }
  [[nodiscard]] double spelling_cycles() const {
    return static_cast<double>(layers.term().size()) *
           (2 * static_cast<double>(layers.slabs_per_stretch()) +
            (measure == Measure::outcome ? 5 : 16) * static_cast<double>(layers.count()));
  }

  Layers layers;
  const Splitting& game;
  Grades grades;
  Measure measure;
};

// Its steps are the waves, and then the slabs. Its one halo is the table.
class SplittingSweep final : public Resumable, Work {
 public:
  SplittingSweep(Work work, const Resources& resources, std::uint64_t next_step)
      : Work(std::move(work)),
        resources_(resources),
        masks_(grades),
        table_(layers, grades),
        next_step_(std::min(next_step, steps())) {
    for (std::uint64_t wave = 0; wave < std::min(next_step_, waves()); ++wave) {
      for (const Grade grade : grades_of(wave)) labelled_ += grades.size(grade);
    }
  }

  [[nodiscard]] std::uint64_t slope() const override { return 1; }
  [[nodiscard]] std::uint64_t steps() const override {
    return waves() + layers.layout().slab_count();
  }
  [[nodiscard]] std::uint64_t next_step() const override { return next_step_; }

  void run_while(Consumers consumers, FunctionRef<bool()> may_go_on) override {
    do {
      next_step_ < waves() ? label_wave() : deliver_slabs(consumers);
    } while (!done() && may_go_on());
  }

  void for_each_halo(FunctionRef<void(const Halo&)> visit) const override {
    visit({0, 0, table_.words()});
  }
  [[nodiscard]] std::span<Word> adopt(std::uint64_t /*slab*/, std::size_t /*region*/) override {
    return table_.words();
  }

 private:
  void report() const {
    const auto delivered = static_cast<double>(next_step_ - std::min(next_step_, waves()));
    resources_.report((static_cast<double>(labelled_) / static_cast<double>(game.numbering.size()) +
                       delivered / static_cast<double>(layers.layout().slab_count())) /
                      2);
  }

  void label_wave() {
    const std::vector<Grade> wave = grades_of(next_step_);
    const auto poll = [&] { report(); };
    const Labelling labelling{layers, grades, masks_, table_, poll};
    tbb::parallel_for(
        std::size_t{0}, wave.size(), [&](std::size_t g) { label(labelling, wave[g]); },
        tbb::simple_partitioner());
    for (const Grade grade : wave) labelled_ += grades.size(grade);
    ++next_step_;
  }

  void deliver_slabs(Consumers consumers) {
    const std::uint64_t end =
        std::min(next_step_ + Layers::slabs_at_once(resources_.thread_count()), steps());
    const auto fill = [&](Layers::Draft& draft) {
      report();
      table_.spell_out(draft);
    };
    layers.deliver(next_step_ - waves(), end - waves(), fill, consumers);
    next_step_ = end;
  }

  const Resources& resources_;
  HeapMasks masks_;
  GradedTable table_;
  std::uint64_t next_step_;
  std::uint64_t labelled_ = 0;
};

class SplittingEngine final : public SweepEngine {
 public:
  [[nodiscard]] std::optional<Forecast> forecast(const Product& game, Request request,
                                                 const Resources& resources) const override {
    std::optional<Layers> layers = layers_of(game, request.measure);
    if (!layers) return std::nullopt;
    const Work work(std::move(*layers));
    return Forecast{.layout = work.layers.layout(),
                    .cycles = work.labelling_cycles() + work.spelling_cycles(),
                    .bytes = work.bytes(resources.thread_count()),
                    .explanation =
                        "It labels all multisets with as many heaps and tokens at once, in words "
                        "of bits,\nand holds the whole table.",
                    .measure = request.measure};
  }

  [[nodiscard]] std::string_view obstacle(const Product& /*game*/,
                                          Measure /*measure*/) const override {
    return "it takes only a splitting game beside small terms, with moves in one term at a time";
  }

  [[nodiscard]] double parallelism(const Product& game, const Forecast& forecast,
                                   const Resources& resources) const override {
    const Work work(layers_of(game, forecast.measure).value());
    // Of a grade's work, about this share is under a lock or for its commonest heap.
    constexpr double serial_share = 0.25;
    const double path = serial_share * work.sizes().in_largest_grades;
    const auto slabs = static_cast<double>(
        std::min(forecast.layout.slab_count(), Layers::slabs_at_once(resources.thread_count())));
    return forecast.cycles /
           (work.labelling_cycles() * path / static_cast<double>(work.game.numbering.size()) +
            work.spelling_cycles() / slabs);
  }

  [[nodiscard]] std::unique_ptr<Resumable> sweep(const Product& game, const Forecast& forecast,
                                                 const Resources& resources,
                                                 Outset outset) const override {
    resources.require(forecast.bytes, "the splitting engine");
    return std::make_unique<SplittingSweep>(Work(layers_of(game, forecast.measure).value()),
                                            resources, outset.next_step);
  }
};

}  // namespace
}  // namespace splitting

const Engine& splitting_engine() {
  static const splitting::SplittingEngine engine;
  return engine;
}

}  // namespace gamesum
