#include "cli/batch/job_line.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <utility>

#include "base/text/csv.hpp"
#include "gamesum/error.hpp"

namespace gamesum::cli {
namespace {

constexpr std::string_view job_blanks = " \t";
constexpr std::array<std::string_view, 3> game_operators{"+", "*", "⊕"};

class JobScanner {
 public:
  explicit JobScanner(std::string_view line) : rest_(line) {
    for (skip_blanks(); !rest_.empty() && rest_[0] != '#'; skip_blanks()) read_word();
  }

  [[nodiscard]] const std::vector<std::string>& words() const { return words_; }
  [[nodiscard]] std::string_view comment() const { return rest_; }
  [[nodiscard]] bool has_open_quote() const { return has_open_quote_; }

 private:
  void skip_blanks() { rest_.remove_prefix(blanks_ahead()); }

  [[nodiscard]] std::size_t blanks_ahead() const {
    return std::min(rest_.find_first_not_of(job_blanks), rest_.size());
  }

  char take() {
    const char letter = rest_[0];
    rest_.remove_prefix(1);
    return letter;
  }

  // At a blank: whether the word goes on past it.
  [[nodiscard]] bool goes_on(std::string_view word, bool last_was_quoted, int depth) const {
    const std::string_view next = rest_.substr(blanks_ahead());
    if (next.empty() || next[0] == '#') return false;
    return depth > 0 || std::ranges::any_of(game_operators, [&](std::string_view sign) {
             return (!last_was_quoted && word.ends_with(sign)) || next.starts_with(sign);
           });
  }

  void read_word() {
    std::string& word = words_.emplace_back();
    int depth = 0;
    bool was_quoted = false;
    while (!rest_.empty()) {
      if (const std::size_t blanks = blanks_ahead(); blanks > 0) {
        if (!goes_on(word, was_quoted, depth)) return;
        word += rest_.substr(0, blanks);
        rest_.remove_prefix(blanks);
      }
      const char letter = take();
      was_quoted = letter == '\\' || letter == '"' || letter == '\'';
      if (letter == '\\') {
        word += rest_.empty() ? letter : take();
      } else if (was_quoted) {
        read_quoted(word, letter, depth > 0);
      } else {
        word += letter;
        if (letter == '(' || letter == '[' || letter == '{') ++depth;
        if ((letter == ')' || letter == ']' || letter == '}') && depth > 0) --depth;
      }
    }
  }

  void read_quoted(std::string& word, char quote, bool verbatim) {
    if (verbatim) word += quote;
    while (!rest_.empty() && rest_[0] != quote) {
      const bool is_escape =
          quote == '"' && (rest_.starts_with("\\\"") || rest_.starts_with("\\\\"));
      if (is_escape && verbatim) word += rest_[0];
      if (is_escape) take();
      word += take();
    }
    has_open_quote_ = rest_.empty();
    if (has_open_quote_) return;
    take();
    if (verbatim) word += quote;
  }

  std::string_view rest_;
  std::vector<std::string> words_;
  bool has_open_quote_ = false;
};

// A spreadsheet pads rows with empty cells, and quotes a cell that has a comma or a quote in it.
std::string without_cell_marks(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(",;\t \x1A") + 1);
  std::vector<std::string> cells;
  const bool is_one_quoted_cell = line.starts_with('"') &&
                                  split_fields(line, ",", cells) == Quoting::sound &&
                                  cells.size() == 1;
  return is_one_quoted_cell ? cells[0] : std::string(line);
}

// A word processor curls quotes and joins hyphens. Beside straight quotes they may be meant.
void undo_typography(std::string& line) {
  if (line.find_first_of("'\"") != std::string::npos) return;
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> changes{
      {{"“", "\""}, {"”", "\""}, {"‘", "'"}, {"’", "'"}, {" –", " --"}, {" —", " --"}}};
  for (const auto& [typeset, typed] : changes) boost::replace_all(line, typeset, typed);
}

}  // namespace

std::vector<std::string> split_job(std::string_view line) {
  const JobScanner scanner(line);
  if (scanner.has_open_quote()) throw BadInput("a quote in this job is never closed");
  return scanner.words();
}

std::string join_job(std::span<const std::string> words) {
  std::string line;
  for (std::string word : words) {
    if (!line.empty()) line += ' ';
    if (JobScanner("x " + word + " x").words() == std::vector<std::string>{"x", word, "x"}) {
      line += word;
    } else {
      boost::replace_all(word, "'", R"('\'')");
      line += '\'' + word + '\'';
    }
  }
  return line;
}

bool names_the_program(std::string_view word) {
  return word == "gamesum" || word.ends_with("/gamesum") || word.ends_with("scripts/run");
}

std::string job_on_line(std::string_view line) {
  std::string text = without_cell_marks(trimmed(line));
  boost::replace_all(text, "\u00A0", " ");
  undo_typography(text);
  text.resize(text.size() - JobScanner(text).comment().size());
  std::string_view job = trimmed(text);
  if (job.starts_with("$ ")) job = trimmed(job.substr(2));
  const std::string_view first_word = job.substr(0, job.find_first_of(job_blanks));
  if (first_word != job && names_the_program(first_word))
    job = trimmed(job.substr(first_word.size()));
  return std::string(job);
}

}  // namespace gamesum::cli
