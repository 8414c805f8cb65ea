#pragma once

#include <mpi.h>

#include <chrono>
#include <cstdint>
#include <deque>
#include <map>
#include <thread>
#include <vector>

#include "base/bits.hpp"

namespace gamesum::mpi {

// Messages of words that travel while the ranks compute. Those from one rank to another arrive in
// order. One thread at a time may use it.
class Messages {
 public:
  // A sender may run this many messages ahead of a receiver, and as many may wait to be read.
  static constexpr std::size_t depth = 4;

  // Returns once it is on its way, and the earlier ones to that rank hold at most `room` bytes.
  void send(int rank, std::vector<Word> message, std::uint64_t room);

  // Waits for the next message from a rank. Later ones are fetched ahead, within `room` bytes.
  [[nodiscard]] std::vector<Word> receive(int rank, std::uint64_t room);

  // MPI moves data only inside its calls, so call this often.
  void advance();

  // Waits until all messages have left.
  void flush();

 private:
  struct Transfer {
    std::vector<Word> words;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  struct Queue {
    std::deque<Transfer> transfers;
    std::uint64_t room = 0;

    [[nodiscard]] bool is_full() const;
  };

  static void fetch_ahead(int rank, Queue& queue);

  std::map<int, Queue> outgoing_;
  std::map<int, Queue> incoming_;
};

enum class Tag : std::uint8_t { halos, stop };

// Calls `is_ready` until it holds. It leaves the core to others if that takes long.
template <class IsReady>
void wait_until(IsReady is_ready) {
  using namespace std::chrono_literals;
  const auto start = std::chrono::steady_clock::now();
  while (!is_ready()) {
    if (std::chrono::steady_clock::now() - start > 2ms) {
      std::this_thread::sleep_for(100us);
    } else {
      std::this_thread::yield();
    }
  }
}

[[nodiscard]] bool is_complete(MPI_Request& request);

}  // namespace gamesum::mpi
