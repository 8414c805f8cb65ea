#include <deque>
#include <iostream>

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

}  // namespace

Jobs read_job_file(const std::string& path, std::uint64_t memory) {
  constexpr std::size_t overhead_per_job = 2 * sizeof(std::string);
  TextFile file = path == "-" ? TextFile(std::cin, "standard input") : TextFile(path);
  Jobs jobs;
  std::deque<std::string> texts;
  for (; auto text = next_job_text(file); ++jobs.size) {
    jobs.bytes += text->capacity() + overhead_per_job;
    Resources{.memory = memory}.require(static_cast<double>(jobs.bytes), "holding the jobs so far");
    jobs.commands.insert(text->substr(0, text->find_first_of(" \t")));
    texts.push_back(std::move(*text));
  }
  if (texts.empty()) throw BadInput(file.name() + " has no jobs");
  jobs.at = [texts = std::move(texts)](std::uint64_t index) { return Job{texts[index]}; };
  return jobs;
}

}  // namespace gamesum::cli
