#include "tests/support/transcript.hpp"

#include <fstream>
#include <regex>
#include <span>

#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

struct ShownCommand {
  std::size_t line = 0;
  std::string text;
  Words output;
};

std::vector<ShownCommand> commands_on(const std::filesystem::path& page) {
  std::ifstream file(page);
  if (!file) throw std::runtime_error("cannot read " + page.string());
  std::vector<ShownCommand> commands;
  bool in_block = false;
  std::string line;
  for (std::size_t number = 1; std::getline(file, line); ++number) {
    if (line.starts_with("```")) {
      in_block = line == "```console";
    } else if (in_block && line.starts_with("$ ")) {
      commands.push_back({number, line.substr(2)});
    } else if (in_block && !commands.empty() && commands.back().text.ends_with('\\')) {
      commands.back().text += '\n' + line;
    } else if (in_block && !commands.empty()) {
      commands.back().output.push_back(line);
    }
  }
  return commands;
}

Words without_measurements(Words lines) {
  static const std::regex measurement(
      R"(, [\d.]+( \w+)? positions a second|[\d.]+(e-\d+)? (ms|s)\b|\d+ threads?\b|[\d.]+ [kMGT]B\b|)"
      R"re("(seconds|estimated_seconds|threads|peak_bytes|memory_bytes)":[\d.e-]+|\s+$)re");
  for (std::string& line : lines) line = std::regex_replace(line, measurement, "");
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

bool lines_match(std::span<const std::string> shown, std::span<const std::string> printed) {
  if (shown.empty()) return printed.empty();
  if (shown[0] == "...") {
    for (std::size_t skipped = 0; skipped <= printed.size(); ++skipped) {
      if (lines_match(shown.subspan(1), printed.subspan(skipped))) return true;
    }
    return false;
  }
  return !printed.empty() && shown[0] == printed[0] &&
         lines_match(shown.subspan(1), printed.subspan(1));
}

void make_file_if_shown(const ShownCommand& command, const Folder& folder) {
  if (!command.text.starts_with("cat ")) return;
  const std::string name = command.text.substr(4);
  if (contains(name, " ") || std::filesystem::exists(folder / name)) return;
  std::string text;
  for (const std::string& line : command.output) text += line + '\n';
  folder.write(name, text);
}

}  // namespace

PageRun run_page(const std::filesystem::path& page) {
  const Folder folder;
  std::error_code no_examples;
  std::filesystem::copy(GAMESUM_SOURCE_DIR "/examples", folder / "examples",
                        std::filesystem::copy_options::recursive, no_examples);
  for (const std::string name : {"scripts/run", "build/gamesum"}) {
    std::filesystem::create_directory(std::filesystem::path(folder / name).parent_path());
    std::filesystem::create_symlink(program_path(), folder / name);
  }

  PageRun result;
  for (const ShownCommand& command : commands_on(page)) {
    if (command.text.starts_with("scripts/") && !command.text.starts_with("scripts/run ")) continue;
    make_file_if_shown(command, folder);
    const Finished finished = shell(command.text, folder.path());
    const std::string printed = finished.out + finished.err;
    ++result.commands;
    if (!lines_match(without_measurements(command.output),
                     without_measurements(lines_of(printed)))) {
      result.mismatches.push_back(page.string() + ':' + std::to_string(command.line) + ": $ " +
                                  command.text + '\n' + printed);
    }
  }
  return result;
}

}  // namespace gamesum::testing
