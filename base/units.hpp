#pragma once

#include <cstdint>
#include <string>

namespace gamesum {

// "1,073,741,824"
[[nodiscard]] std::string with_commas(__uint128_t count);

// "134 MB", in powers of 1000. A double, because a refused size can pass 2^64.
[[nodiscard]] std::string bytes_text(double bytes);

// The same, but "134,217,728 bytes" where it would read just like a size that it is set against.
[[nodiscard]] std::string bytes_text(double bytes, double other);

}  // namespace gamesum
