// Each slab is swept in batches by the thread that finished it, and adds to the total once.
#include "lab/check/check.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <atomic>
#include <exception>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "lab/expression/evaluator.hpp"

namespace gamesum {
namespace {

using expression::Batch;
using expression::Column;
using expression::Evaluator;
using expression::LaneSet;

// Thrown through an engine by a consumer that has seen enough.
struct SeenEnough : std::exception {};

// Visits slabs with no bit set, for work that needs only their positions.
void for_each_blank_slab(const Layout& layout, std::uint64_t count, const Resources& resources,
                         FunctionRef<void(const Slab&)> visit) {
  const std::vector<Word> blank(layout.slab_words());
  std::atomic<std::uint64_t> next = 0;
  resources.run([&] {
    tbb::parallel_for(std::uint64_t{0}, count, [&](std::uint64_t) {
      const std::uint64_t number = next++;
      resources.report(static_cast<double>(number) / static_cast<double>(count));
      visit({layout, number, blank});
    });
  });
}

class CheckConsumer final : public Consumer {
 public:
  // With no `values`, the formula is compared with the slabs' bits.
  CheckConsumer(const Product& game, const Conjecture& conjecture, const ValueTable* values)
      : game_(game), conjecture_(conjecture), values_(values), total_(game) {}

  void take(const Slab& slab) override {
    if (!check_or_note_fault(slab)) throw SeenEnough();
  }

  Findings run(Delivery deliver, const Resources& resources) {
    try {
      deliver(*this);
    } catch (const SeenEnough&) {
      throw_earliest_fault(resources);
    }
    if (total_.findings().checked == 0) {
      throw BadInput("the 'where' condition holds at no position, so nothing was checked");
    }
    return total_.findings();
  }

 private:
  // Which fault is met first depends on the threads, and which is reported must not.
  [[noreturn]] void throw_earliest_fault(const Resources& resources) {
    const Layout layout = *faulty_layout_;
    for_each_blank_slab(layout, faulty_slab_, resources, [this](const Slab& slab) {
      if (slab.number < faulty_slab_) check_or_note_fault(slab);
    });
    throw BadInput(fault_);
  }

  bool check_or_note_fault(const Slab& slab) {
    try {
      const PartialFindings own = findings_in(slab);
      const std::scoped_lock lock(mutex_);
      total_.add(own);
      return true;
    } catch (const BadInput& error) {
      const std::scoped_lock lock(mutex_);
      if (slab.number < faulty_slab_) {
        faulty_slab_ = slab.number;
        faulty_layout_ = slab.layout;
        fault_ = error.what();
      }
      return false;
    }
  }

  [[nodiscard]] PartialFindings findings_in(const Slab& slab) const {
    PartialFindings found(game_);
    Batch batch(game_);
    Evaluator formula(conjecture_.formula.program());
    std::optional<Evaluator> where;
    if (conjecture_.where) where.emplace(conjecture_.where->program());
    batch.sweep(slab, [&](const LaneSet& is_p) {
      LaneSet wanted = batch.all_lanes();
      if (where) {
        const LaneSet selected = nonzero_lanes(where->evaluate(batch, wanted));
        for (std::size_t w = 0; w < wanted.size(); ++w) wanted[w] &= selected[w];
      }
      if (wanted == LaneSet{}) return;
      found.add(batch, wanted, mismatches(batch, wanted, formula.evaluate(batch, wanted), is_p));
    });
    return found;
  }

  [[nodiscard]] LaneSet mismatches(const Batch& batch, const LaneSet& wanted, const Column& claims,
                                   const LaneSet& is_p) const {
    LaneSet wrong{};
    if (values_ == nullptr) {
      wrong = nonzero_lanes(claims);
      for (std::size_t w = 0; w < wrong.size(); ++w) wrong[w] = (wrong[w] ^ is_p[w]) & wanted[w];
      return wrong;
    }
    for_each_set_bit(wanted, [&](std::size_t lane) {
      if (std::cmp_not_equal(claims[lane], values_->at(batch.position(lane)))) set_bit(wrong, lane);
    });
    return wrong;
  }

  const Product& game_;
  const Conjecture& conjecture_;
  const ValueTable* values_;
  std::mutex mutex_;
  PartialFindings total_;
  std::atomic<std::uint64_t> faulty_slab_ = UINT64_MAX;
  std::optional<Layout> faulty_layout_;
  std::string fault_;
};

class EarlyProbe final : public Consumer {
 public:
  EarlyProbe(const Product& game, const Layout& layout, PositionId position, std::uint64_t spare)
      : probe_(game, layout, {&position, 1}, spare) {
    for (std::uint64_t slab = 0; slab < layout.slab_count(); ++slab) {
      if (probe_.needs(slab)) ++missing_;
    }
  }

  void take(const Slab& slab) override {
    if (!probe_.needs(slab.number)) return;
    probe_.take(slab);
    if (--missing_ == 0) throw SeenEnough();
  }

  [[nodiscard]] Verdict verdict() const { return probe_.verdicts().front(); }

 private:
  ProbeConsumer probe_;
  std::atomic<std::uint64_t> missing_ = 0;
};

}  // namespace

Findings check_outcomes(const Product& game, const Conjecture& conjecture, Delivery deliver,
                        const Resources& resources) {
  return CheckConsumer(game, conjecture, nullptr).run(deliver, resources);
}

Findings check_values(const Product& game, const Conjecture& conjecture, const ValueTable& values,
                      const Resources& resources) {
  const Layout layout = plain_layout(game);
  const auto deliver = [&](Consumer& consumer) {
    for_each_blank_slab(layout, layout.slab_count(), resources,
                        [&](const Slab& slab) { consumer.take(slab); });
  };
  return CheckConsumer(game, conjecture, &values).run(deliver, resources);
}

Verdict early_verdict(const Product& game, const Layout& layout, PositionId position,
                      Delivery deliver, std::uint64_t spare) {
  EarlyProbe probe(game, layout, position, spare);
  try {
    deliver(probe);
  } catch (const SeenEnough&) {
    return probe.verdict();
  }
  throw Error("a delivery left out some slabs");
}

}  // namespace gamesum
