// A job is the words of a command, written on a line as for a shell. So that a game needs no
// quoting, whatever stands in brackets is taken as it is, and blanks around + and * split nothing.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gamesum::cli {

// Throws BadInput at a quote that is never closed.
[[nodiscard]] std::vector<std::string> split_job(std::string_view line);

// A line that `split_job` takes back to these words, with no needless quotes.
[[nodiscard]] std::string join_job(std::span<const std::string> words);

// The job on a line of a file, without its comment, the program's name, or what an editor or a
// spreadsheet made of it. Empty if there is none.
[[nodiscard]] std::string job_on_line(std::string_view line);

// Whether this is what a shell script has before a command, as in build/gamesum.
[[nodiscard]] bool names_the_program(std::string_view word);

}  // namespace gamesum::cli
