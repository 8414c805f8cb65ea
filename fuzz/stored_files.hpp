// For the targets that read stored files. Linking this makes every checksum 0, so that the fuzzer
// gets past them to the code that must not trust what a file declares.
#pragma once

#include <filesystem>
#include <string_view>

namespace gamesum::fuzz {

// Writes a file into a temporary folder, which goes when the process ends.
[[nodiscard]] std::filesystem::path scratch_file(std::string_view name, std::string_view bytes);

// Each of them defines it: its first inputs are files that only this build can write.
void write_seeds(const std::filesystem::path& folder);

}  // namespace gamesum::fuzz
