#pragma once

#include <cstdint>
#include <string>

namespace gamesum {

// "1,073,741,824"
[[nodiscard]] std::string with_commas(std::uint64_t count);

// "134 MB", in powers of 1000. A double, because a refused size can pass 2^64.
[[nodiscard]] std::string bytes_text(double bytes);

}  // namespace gamesum
