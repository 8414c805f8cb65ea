#include <fmt/format.h>

#include <algorithm>

#include "cli/batch/job_line.hpp"
#include "cli/batch/jobs.hpp"
#include "cli/batch/loop.hpp"
#include "gamesum/error.hpp"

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
    const std::vector<std::string> blanks(loops_.size());
    for (const std::string& word : words_) filled(word, blanks);
  }

  [[nodiscard]] std::uint64_t size() const override { return size_; }
  [[nodiscard]] std::vector<std::string> variables() const override { return variables_; }

  [[nodiscard]] Job at(std::uint64_t index) const override {
    std::vector<std::string> values(loops_.size());
    for (std::size_t l = loops_.size(); l-- > 0; index /= loops_[l].size()) {
      values[l] = loops_[l].at(index % loops_[l].size());
    }
    std::vector<std::string> words;
    for (const std::string& word : words_) words.push_back(filled(word, values));
    return {join_job(words), values};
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

  // Takes "n" or "{n}" off the front of `text`, and gives that variable's number. In "$a_$b" the
  // underscore is no part of the name, unless a variable has it.
  std::size_t take_variable(std::string_view& text) const {
    const std::size_t braces = text.starts_with('{') ? 1 : 0;
    const std::string_view rest = text.substr(braces);
    const std::string_view whole(rest.begin(), std::ranges::find_if_not(rest, is_name_letter));
    for (std::string_view name = whole;; name = name.substr(0, name.rfind('_'))) {
      const auto found = std::ranges::find(variables_, name);
      if (found != variables_.end() && (braces == 0 || rest.substr(name.size()).starts_with('}'))) {
        text.remove_prefix(name.size() + 2 * braces);
        return found - variables_.begin();
      }
      if (name.find('_') == std::string_view::npos) break;
    }
    throw BadInput(fmt::format("the command uses ${}, which no --for gives", whole));
  }

  std::string filled(std::string_view word, std::span<const std::string> values) const {
    std::string text;
    for (std::size_t dollar = 0; (dollar = word.find('$')) != std::string_view::npos;) {
      text += word.substr(0, dollar);
      word.remove_prefix(dollar + 1);
      text += values[take_variable(word)];
    }
    return text.append(word);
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
