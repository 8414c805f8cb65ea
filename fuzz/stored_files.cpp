#include "fuzz/stored_files.hpp"

#include <unistd.h>
#include <xxhash.h>

#include <cstdlib>
#include <fstream>
#include <string>

XXH64_hash_t XXH3_64bits_withSeed(const void* /*data*/, size_t /*len*/, XXH64_hash_t /*seed*/) {
  return 0;
}

namespace gamesum::fuzz {
namespace {

struct ScratchFolder {
  std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("gamesum-fuzz-" + std::to_string(getpid()));

  ScratchFolder() { std::filesystem::create_directory(path); }
  ~ScratchFolder() { std::filesystem::remove_all(path); }
};

}  // namespace

std::filesystem::path scratch_file(std::string_view name, std::string_view bytes) {
  static const ScratchFolder folder;
  std::ofstream(folder.path / name, std::ios::binary) << bytes;
  return folder.path / name;
}

}  // namespace gamesum::fuzz

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  if (const char* folder = std::getenv("GAMESUM_FUZZ_SEEDS")) gamesum::fuzz::write_seeds(folder);
  return 0;
}
