#include "cli/framework/program.hpp"

#include "cli/framework/context.hpp"
#include "cli/framework/failure.hpp"

namespace gamesum::cli {
namespace {

Status run_command(const Command& command, std::span<const std::string> words, Host& host) {
  const Arguments arguments(command, words);
  if (arguments.has("--help")) {
    host.write(command.help());
    return Status::done;
  }
  Context context(arguments, host, command.has_json && arguments.has("--json"));
  const Status status = command.run(arguments, context);
  if (context.wants_json()) host.write(context.result().text() + '\n');
  return status;
}

Status dispatch(std::span<const Command> commands, std::span<const std::string> words, Host& host) {
  if (words.empty()) throw BadInput("a command is needed\n\n" + program_help(commands));
  if (words[0] == "--version") {
    host.write("gamesum " GAMESUM_VERSION "\n");
  } else if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    host.write(words.size() > 1 ? find_command(commands, words[1]).help() : program_help(commands));
  } else {
    return run_command(find_command(commands, words[0]), words.subspan(1), host);
  }
  return Status::done;
}

}  // namespace

Status run_program(std::span<const Command> commands, std::span<const std::string> words,
                   Host& host) {
  try {
    return dispatch(commands, words, host);
  } catch (const std::exception&) {
    const Failure failure = current_failure();
    host.notice(failure.message);
    return failure.status;
  }
}

}  // namespace gamesum::cli
