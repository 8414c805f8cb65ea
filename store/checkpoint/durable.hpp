#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <span>
#include <string>

#include "solver/solve.hpp"

namespace gamesum {

// What a solve keeps on disk. A file whose name is empty is not kept.
struct Durability {
  std::filesystem::path table;       // --save
  std::filesystem::path checkpoint;  // --checkpoint; by default `table` with ".checkpoint" added

  // Whatever decides the consumers' findings apart from the game, such as the positions asked for.
  // A checkpoint that was made for another question is refused.
  std::string question;

  std::chrono::duration<double> interval = std::chrono::minutes(1);  // between checkpoints

  // How long a stop waits for the steps under way, before it leaves the last checkpoint as it is.
  std::chrono::duration<double> patience = std::chrono::hours(1);

  // Told, in a sentence for a person, that the run resumes or that it has left a checkpoint.
  std::function<void(const std::string&)> notify;

  // Empty if there are to be no checkpoints, as by default when `table` is a device or a pipe.
  [[nodiscard]] std::filesystem::path checkpoint_path() const;

  // Throws BadInput if the table cannot be made, or the two files would overwrite each other.
  void check_names() const;
};

// As `forecast`, with slabs that can be saved; or those of the checkpoint, if there is one to
// resume.
[[nodiscard]] Forecast forecast_durably(const Product& game, EngineId engine,
                                        const Resources& resources, const Durability& durability,
                                        Measure measure = Measure::outcome);

// As `solve`, but it saves the table, and resumes from its checkpoint if there is one. A
// sweep records a checkpoint from time to time, and before it throws Cancelled; a finished run
// removes it. Throws BadInput if another run is using the files.
void solve_durably(const Product& game, const Forecast& forecast, const Resources& resources,
                   std::span<PortableConsumer* const> consumers, const Durability& durability);

}  // namespace gamesum
