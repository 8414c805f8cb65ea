#include "fuzz/fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    gamesum::fuzz::try_input({reinterpret_cast<const char*>(data), size});
  } catch (const gamesum::Error& error) {
    gamesum::fuzz::require(error.what()[0] != '\0', "a refusal gives its reason");
  }
  return 0;
}
