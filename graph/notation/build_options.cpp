#include "graph/notation/build_options.hpp"

#include <fmt/core.h>

#include "gamesum/error.hpp"
#include "graph/units.hpp"

namespace gamesum {

void BuildOptions::poll() const {
  if (keep_going && !keep_going()) throw Cancelled("interrupted");
}

void BuildOptions::require(double bytes, std::string_view what) const {
  const auto available = static_cast<double>(memory);
  if (bytes <= available) return;
  throw TooLarge(fmt::format("building {} needs {} of memory, and {} is available", what,
                             bytes_text(bytes), bytes_text(available)));
}

}  // namespace gamesum
