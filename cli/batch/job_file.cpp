#include <deque>
#include <iostream>
#include <set>

#include "base/limits.hpp"
#include "base/resources.hpp"
#include "base/text/csv.hpp"
#include "base/text/text_file.hpp"
#include "cli/batch/job_line.hpp"
#include "cli/batch/jobs.hpp"

namespace gamesum::cli {
namespace {

// A backslash at the end of a line joins the next one to it, unless it ends a comment.
std::optional<std::string> next_job_text(TextFile& file) {
  std::string text;
  while (const auto line = file.next_line()) {
    text += job_on_line(*line);
    if (text.size() > limits::line_bytes) file.fail("the job that goes on here is too long");
    if (text.ends_with('\\')) {
      text.pop_back();
    } else if (!text.empty()) {
      break;
    }
  }
  if (trimmed(text).empty()) return std::nullopt;
  return std::string(trimmed(text));
}

class JobFile final : public Jobs {
 public:
  JobFile(TextFile file, std::uint64_t memory) {
    constexpr std::size_t overhead_per_job = 2 * sizeof(std::string);
    const Resources resources{.memory = memory};
    while (auto text = next_job_text(file)) {
      bytes_ += text->capacity() + overhead_per_job;
      resources.require(static_cast<double>(bytes_), "holding the jobs so far");
      texts_.push_back(std::move(*text));
    }
    if (texts_.empty()) throw BadInput(file.name() + " has no jobs");
  }

  [[nodiscard]] std::uint64_t size() const override { return texts_.size(); }
  [[nodiscard]] Job at(std::uint64_t index) const override { return {texts_[index]}; }
  [[nodiscard]] std::uint64_t bytes() const override { return bytes_; }

  [[nodiscard]] std::vector<std::string> command_names() const override {
    std::set<std::string> names;
    for (const std::string& text : texts_) names.insert(text.substr(0, text.find_first_of(" \t")));
    return {names.begin(), names.end()};
  }

 private:
  std::deque<std::string> texts_;
  std::uint64_t bytes_ = 0;
};

}  // namespace

std::unique_ptr<Jobs> read_job_file(const std::string& path, std::uint64_t memory) {
  return std::make_unique<JobFile>(
      path == "-" ? TextFile(std::cin, "standard input") : TextFile(path), memory);
}

}  // namespace gamesum::cli
