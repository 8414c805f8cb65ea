#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include "base/memory/pages.hpp"
#include "base/resources.hpp"
#include "solver/results/consumer.hpp"
#include "solver/sliced/kernels/columns.hpp"
#include "solver/sliced/kernels/program.hpp"
#include "solver/sliced/kernels/sieve.hpp"
#include "solver/sliced/kernels/takes.hpp"
#include "solver/sliced/run/carries.hpp"
#include "solver/sliced/run/links.hpp"
#include "solver/sliced/run/sinks.hpp"
#include "solver/sliced/run/slab_labeller.hpp"
#include "solver/sliced/run/transfer.hpp"

namespace gamesum::sliced {

// What all threads share in labelling the slabs of a plan.
class LabellingTools {
 public:
  LabellingTools(const Plan& plan, const Resources& resources);

  [[nodiscard]] const Product& row() const { return row_; }
  [[nodiscard]] std::span<const Columns> columns() const { return columns_; }
  [[nodiscard]] const Takes& takes() const { return takes_; }
  [[nodiscard]] std::uint64_t matrix_words() const;
  [[nodiscard]] const std::optional<Sieve>& sieve() const { return sieve_; }
  [[nodiscard]] std::span<const Word> row_sinks() const { return row_sinks_; }
  [[nodiscard]] std::shared_ptr<const Program> program_for(const Blocks& blocks);

 private:
  const Plan& plan_;
  Product row_;
  std::vector<Columns> columns_;  // for lanes only
  Takes takes_;                   // for bytes only
  std::optional<Sieve> sieve_;
  std::vector<Word> row_sinks_;
  std::mutex mutex_;
  std::map<Blocks, std::shared_ptr<const Program>> programs_;
};

// For outcomes. A slab's planes stay in its cache from the first import to the
// consumers.
class Labeller final : public SlabLabeller {
 public:
  Labeller(const Plan& plan, LabellingTools& tools, HaloStore& halos, const Resources& resources);

  [[nodiscard]] Slab label(std::uint64_t slab, double share_done) override;

 private:
  void clear_outside_of_game(const Blocks& blocks);
  [[nodiscard]] bool carries_block_everything() const;
  void run(const Program& program);
  void or_shifted_rows(std::span<const ShiftedOr> shifted_ors);
  void run_stage(const StageOperands& stage, std::size_t plane);
  void label_rows(const StageOperands& stage);
  void label_unblocked(const StageOperands& stage);
  void resolve_row(WordOffset offset) const;

  const Plan& plan_;
  LabellingTools& tools_;
  const Resources& resources_;
  Carries carries_;
  Transfer transfer_;
  Sinks sinks_;
  Links links_;
  Pages pages_;
  std::span<Word> matrix_;
  std::span<Word> planes_;
  Word* row_carries_ = nullptr;
  std::uint64_t first_of_row_ = 0;     // where this slab starts in it
  std::vector<WordOffset> lone_rows_;  // of a stage: those in which no other term can move
  bool is_blank_ = false;              // only its running ORs can block a position of this slab
  bool is_all_n_ = false;
  double share_done_ = 0;
};

// The memory that the tools and so many labellers take.
[[nodiscard]] double labelling_bytes(const Plan& plan, std::uint64_t labellers);

}  // namespace gamesum::sliced
