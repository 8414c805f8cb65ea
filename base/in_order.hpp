#pragma once

#include <cstddef>

#include "base/function_ref.hpp"
#include "base/resources.hpp"

namespace gamesum {

// The stages of making one file on all threads. Each gets the number of the slot that holds a
// piece.
struct PieceStages {
  FunctionRef<bool(std::size_t)> start;  // in order; false if no piece is left
  FunctionRef<void(std::size_t)> make;   // many at once
  FunctionRef<void(std::size_t)> write;  // in order
};

[[nodiscard]] inline std::size_t piece_slots(const Resources& resources) {
  return std::size_t{2} * resources.thread_count();
}

// What `make` throws is thrown in its piece's turn, so that it is the same on any number of
// threads.
void write_in_order(const Resources& resources, const PieceStages& stages);

}  // namespace gamesum
