#include "cli/batch/job_files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/files/bytes.hpp"
#include "base/files/file.hpp"
#include "cli/batch/job_line.hpp"
#include "cli/report/bench_report.hpp"
#include "cli/report/solution.hpp"
#include "graph/notation/notation.hpp"
#include "lab/theorems/theorem.hpp"
#include "store/table/table.hpp"

namespace gamesum::cli {
namespace {

namespace fs = std::filesystem;

// It may lead through folders that the job has yet to make.
fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : real;
}

// Pipes count too, which std::filesystem::equivalent cannot compare. A terminal loses nothing.
bool is_same_file(const fs::path& one, const fs::path& other) {
  struct stat first{};
  struct stat second{};
  return stat(one.c_str(), &first) == 0 && stat(other.c_str(), &second) == 0 &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino && !S_ISCHR(first.st_mode);
}

std::vector<fs::path> files_written(const Arguments& job) {
  const Durability kept = files_to_keep(job);
  const std::string checkpoint = kept.checkpoint_path();
  std::vector<fs::path> paths{kept.table, checkpoint};
  if (!checkpoint.empty()) paths.emplace_back(checkpoint + ".blocks");
  if (const auto output = job.value("--output")) {
    const fs::path place = resolved(*output);  // a folder, for bench
    paths.push_back(place);
    for (const char* name : bench_files) paths.push_back(place / name);
  }
  return paths;
}

bool is_ordinary_file(const std::string& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

// Hands `use` the job's command and arguments. A mistake is the job's to report, when it runs.
void look_at(const Job& job, FunctionRef<void(const Command&, const Arguments&)> use) {
  try {
    const std::vector<std::string> words = split_job(job.text);
    if (words.empty()) return;
    const Command& command = find_command(all_commands(), words[0]);
    use(command, Arguments(command, std::span(words).subspan(1)));
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
  }
}

// Most jobs name no file, and this tells far sooner than parsing them. In a game, it is in quotes.
bool may_name_a_file(const Job& job) {
  return job.text.find_first_of("'\"\\=") != std::string::npos ||
         std::ranges::any_of(split_job(job.text), is_ordinary_file);
}

std::uint64_t digest_of_file(const std::string& path) {
  std::string piece(std::size_t{1} << 16, '\0');
  // A table can be huge, and its first bytes have a digest of its game.
  const std::uint64_t most = is_table_file(path) ? piece.size() : UINT64_MAX;
  const File file = File::to_read(path);
  std::uint64_t digest = file.size();
  for (std::uint64_t at = 0; at < std::min(most, file.size()); at += piece.size()) {
    digest = checksum({piece.data(), file.read_at(at, piece)}, digest);
  }
  return digest;
}

}  // namespace

bool writes_files(const Job& job) {
  return std::ranges::any_of(
      std::array{"--save", "--checkpoint", "--output", " -o"},
      [&](const char* flag) { return job.text.find(flag) != std::string::npos; });
}

void refuse_to_overwrite_batch(const Arguments& job, const Arguments& batch) {
  const auto spare = [&](const std::string& own, const char* if_dash, std::string_view role) {
    for (const fs::path& path : files_written(job)) {
      if (path.empty() || !is_same_file(path, own == "-" ? if_dash : own)) continue;
      throw BadInput(
          fmt::format("this job would overwrite {}, the batch's {}", path.string(), role));
    }
  };
  spare(batch.value("--output").value_or("-"), "/dev/stdout", "own output");
  if (!batch.has("--for")) spare(batch.operand(), "/dev/stdin", "file of jobs");
}

std::set<std::string> files_read(const Job& job) {
  std::set<std::string> paths;
  if (!may_name_a_file(job)) return paths;
  look_at(job, [&](const Command& command, const Arguments& arguments) {
    paths.insert(arguments.value("--claimed").value_or(""));
    for (const std::string& operand : arguments.operands()) {
      paths.insert(operand);
      if (command.name != "theorems") {
        for (const ParsedTerm& term : parse_terms(operand)) paths.insert(term.file);
      } else if (is_ordinary_file(operand)) {
        const Experiment experiment{.scale = arguments.number("--scale").value_or(1)};
        paths.merge(read_theorem(TextFile(operand)).files(experiment));
      }
    }
  });
  std::erase_if(
      paths, [](auto& path) { return !is_ordinary_file(path) || access(path.c_str(), R_OK) != 0; });
  return paths;
}

std::uint64_t InputDigests::of(const Job& job) {
  std::string digests;
  for (const std::string& path : files_read(job)) {
    const auto [known, is_new] = by_path_.try_emplace(path);
    if (is_new) known->second = digest_of_file(path);
    append_number(digests, known->second);
  }
  return digests.empty() ? 0 : checksum(digests);
}

void InputDigests::note_what_is_saved(const Job& job) {
  if (!writes_files(job)) return;
  look_at(job, [&](const Command& /*command*/, const Arguments& arguments) {
    if (const auto table = arguments.value("--save")) saved_.insert(resolved(*table));
  });
}

bool InputDigests::reads_what_was_saved(const Job& job) const {
  bool does = false;
  look_at(job, [&](const Command& /*command*/, const Arguments& arguments) {
    does = !arguments.operands().empty() && saved_.contains(resolved(arguments.operand()));
  });
  return does;
}

}  // namespace gamesum::cli
