// One rank's state between two steps of a sweep. docs/table-format.md gives the bytes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/files/file.hpp"
#include "solver/engine/engine.hpp"
#include "solver/sliced/plan/plan.hpp"

namespace gamesum::checkpoint {

// What a run must have in common with a checkpoint to resume from it.
struct Purpose {
  std::string game;            // from `describe_game`: for a person, with the rules of play
  std::string plan;            // from `describe_plan`, or the name of an engine that has none
  std::uint64_t identity = 0;  // of the game and its layout, as in a table
  std::uint64_t question = 0;
  bool saves = false;
  std::uint64_t ranks = 1;
  Measure measure = Measure::outcome;
};

struct State {
  Purpose purpose;
  std::uint64_t rank = 0;
  std::uint64_t generation = 0;  // how many checkpoints the run has recorded, this one included
  std::uint64_t slope = 1;
  std::uint64_t next_step = 0;
  std::uint64_t spool_length = 0;
  std::vector<std::string> findings;  // by consumer
};

[[nodiscard]] std::string describe_game(const Product& game);

// The plan's shape in full, from which any later planner can rebuild it, and its regions' sizes.
[[nodiscard]] std::string describe_plan(const sliced::Plan& plan);

// The shape in such a description. Throws BadInput if it is malformed.
[[nodiscard]] sliced::Shape shape_in(std::string_view plan);

// None if the file is missing or faulty. The sweep that holds its lock reports what is wrong.
[[nodiscard]] std::optional<Purpose> recorded_purpose(const std::filesystem::path& path);

[[nodiscard]] bool starts_like_checkpoint(std::string_view bytes);

// Replaces the file whole, with the state and the sweep's halos. Hold the run's lock.
void write_checkpoint(const std::filesystem::path& path, const State& state,
                      const Resumable& sweep);

void remove_checkpoint(const std::filesystem::path& path);

// Throws BadInput for damage, another kind of file or a later version.
class CheckpointReader {
 public:
  explicit CheckpointReader(const std::filesystem::path& path);

  [[nodiscard]] const State& state() const { return state_; }

  // Throws BadInput with the difference, if there is one.
  void expect_purpose(const Purpose& purpose) const;

  // Into a sweep that was made from `state()`.
  void restore_halos(Resumable& sweep);

  // Throws BadInput unless the condition, which every intact checkpoint meets, holds.
  void expect(bool condition) const;

 private:
  [[nodiscard]] std::uint64_t read_kind_and_version();
  void read_state(std::uint64_t version);
  void read_checked(std::span<char> bytes);

  File file_;
  std::uint64_t offset_ = 0;
  std::uint64_t sum_ = 0;
  std::uint64_t halos_ = 0;
  State state_;
};

}  // namespace gamesum::checkpoint
