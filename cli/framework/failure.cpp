#include "cli/framework/failure.hpp"

#include <new>
#include <stdexcept>
#include <string_view>
#include <system_error>

#include "gamesum/error.hpp"

namespace gamesum::cli {
namespace {

// oneTBB has no type for it, and std::thread has the code alone.
bool is_refused_thread(const std::exception& error) {
  const std::string_view message = error.what();
  return message.starts_with("pthread_create") ||
         message == std::make_error_code(std::errc::resource_unavailable_try_again).message();
}

}  // namespace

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
