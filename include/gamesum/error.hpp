#pragma once

#include <stdexcept>

namespace gamesum {

// The base of every failure that gamesum reports. `what()` names the cause and the place.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A mistake in a game, a position or a file, a cyclic game and a damaged table included.
class BadInput : public Error {
 public:
  using Error::Error;
};

// The work does not fit in memory, on disk or in a 64-bit index. `what()` gives the size needed.
class TooLarge : public Error {
 public:
  using Error::Error;
};

// The caller asked for the work to stop.
class Cancelled : public Error {
 public:
  using Error::Error;
};

}  // namespace gamesum
