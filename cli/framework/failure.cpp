#include "cli/framework/failure.hpp"

#include <new>
#include <stdexcept>

#include "gamesum/error.hpp"

namespace gamesum::cli {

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
    return {Status::bad_input, error.what()};
  }
}

}  // namespace gamesum::cli
