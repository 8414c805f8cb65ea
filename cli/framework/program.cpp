#include "cli/framework/program.hpp"

#include <stdexcept>
#include <system_error>

#include "cli/framework/context.hpp"

namespace gamesum::cli {
namespace {

// oneTBB has no type for it, and std::thread has the code alone.
bool is_refused_thread(const std::exception& error) {
  const std::string_view message = error.what();
  return message.starts_with("pthread_create") ||
         message == std::make_error_code(std::errc::resource_unavailable_try_again).message();
}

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

}  // namespace

Status run_program(std::span<const Command> commands, std::span<const std::string> words,
                   Host& host) try {
  if (words.empty()) throw BadInput("a command is needed\n\n" + program_help(commands));
  if (words[0] == "--version") {
    host.write("gamesum " GAMESUM_VERSION "\n");
  } else if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    host.write(words.size() > 1 ? find_command(commands, words[1]).help() : program_help(commands));
  } else {
    return run_command(find_command(commands, words[0]), words.subspan(1), host);
  }
  return Status::done;
} catch (const std::exception&) {
  const Failure failure = current_failure();
  host.notice(failure.message);
  return failure.status;
}

Failure current_failure() {
  try {
    throw;
  } catch (const Cancelled& error) {
    return {Status::interrupted, error.what()};
  } catch (const TooLarge& error) {
    return {Status::does_not_fit, error.what()};
  } catch (const std::bad_alloc&) {
    return {Status::does_not_fit, "the system has no more memory to give"};
  } catch (const std::length_error&) {
    return {Status::does_not_fit, "the work needs more memory than can be addressed"};
  } catch (const std::exception& error) {
    if (is_refused_thread(error)) {
      return {Status::does_not_fit,
              "the system refuses to start another thread; give a smaller --threads"};
    }
    return {Status::bad_input, error.what()};
  }
}

}  // namespace gamesum::cli
