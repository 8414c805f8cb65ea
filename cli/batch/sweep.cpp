#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/batch/job_line.hpp"
#include "cli/batch/jobs.hpp"
#include "cli/batch/loop.hpp"
#include "lab/expression/variables.hpp"

namespace gamesum::cli {
namespace {

class Sweep final : public Jobs {
 public:
  Sweep(std::span<const std::string> loops, std::span<const std::string> command)
      : words_(command.begin(), command.end()) {
    if (words_.size() == 1) words_ = split_job(command[0]);
    if (!words_.empty() && names_the_program(words_[0])) words_.erase(words_.begin());
    if (words_.empty()) throw BadInput("--for needs a command, after --");
    for (const std::string& text : loops) add_loop(Loop(text));
    try {
      text_for(values_at(0));
    } catch (const NoValue&) {  // NOLINT(bugprone-empty-catch): it fails that job alone
    }
  }

  [[nodiscard]] std::uint64_t size() const override { return size_; }
  [[nodiscard]] std::vector<std::string> variables() const override { return variables_; }

  [[nodiscard]] Job at(std::uint64_t index) const override {
    const std::vector<std::string> values = values_at(index);
    try {
      return {text_for(values), values};
    } catch (const BadInput& error) {
      return {fmt::format("{} # {}", join_job(words_), fmt::join(values, ", ")), values,
              error.what()};
    }
  }

  [[nodiscard]] std::vector<std::string> command_names() const override {
    if (words_[0].find('$') != std::string::npos) return {};
    return {words_[0]};
  }

 private:
  void add_loop(Loop loop) {
    if (std::ranges::count(variables_, loop.variable()) > 0) {
      throw BadInput(fmt::format("two --for loops are over {}", loop.variable()));
    }
    check_sweep_size(static_cast<double>(size_) * static_cast<double>(loop.size()));
    size_ *= loop.size();
    variables_.push_back(loop.variable());
    loops_.push_back(std::move(loop));
  }

  [[nodiscard]] std::vector<std::string> values_at(std::uint64_t index) const {
    std::vector<std::string> values(loops_.size());
    for (std::size_t l = loops_.size(); l-- > 0; index /= loops_[l].size()) {
      values[l] = loops_[l].at(index % loops_[l].size());
    }
    return values;
  }

  std::string text_for(std::span<const std::string> values) const {
    Variables named;
    for (std::size_t v = 0; v < values.size(); ++v) named[variables_[v]] = values[v];
    std::vector<std::string> words;
    for (const std::string& word : words_) words.push_back(substituted(word, named, "--for"));
    return join_job(words);
  }

  std::vector<std::string> words_;
  std::vector<Loop> loops_;
  std::vector<std::string> variables_;
  std::uint64_t size_ = 1;
};

}  // namespace

std::unique_ptr<Jobs> make_sweep(std::span<const std::string> loops,
                                 std::span<const std::string> command) {
  return std::make_unique<Sweep>(loops, command);
}

}  // namespace gamesum::cli
