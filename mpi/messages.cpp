// A sender waits only for earlier messages than the one in hand, which their receivers can take
// without anything more from it. So ranks never wait for each other in a circle.
#include "mpi/messages.hpp"

#include <limits>
#include <tuple>
#include <utility>

#include "gamesum/error.hpp"

namespace gamesum::mpi {

bool is_complete(MPI_Request& request) {
  int complete = 0;
  MPI_Test(&request, &complete, MPI_STATUS_IGNORE);
  return complete != 0;
}

bool Messages::Queue::is_full() const {
  std::uint64_t bytes = 0;
  for (const Transfer& transfer : transfers) bytes += transfer.words.size() * sizeof(Word);
  return transfers.size() >= depth || bytes > room;
}

void Messages::send(int rank, std::vector<Word> message, std::uint64_t room) {
  if (message.size() > std::numeric_limits<int>::max()) {
    throw TooLarge("one step's halos pass the 17 GB of an MPI message; use fewer threads a rank");
  }
  Queue& queue = outgoing_[rank];
  queue.room = room;
  wait_until([&] {
    advance();
    return !queue.is_full();
  });
  Transfer& transfer = queue.transfers.emplace_back(Transfer{std::move(message)});
  // Synchronous, so that small messages cannot pile up unseen at a slow receiver.
  MPI_Issend(transfer.words.data(), static_cast<int>(transfer.words.size()), MPI_UINT64_T, rank,
             static_cast<int>(Tag::halos), MPI_COMM_WORLD, &transfer.request);
}

std::vector<Word> Messages::receive(int rank, std::uint64_t room) {
  Queue& queue = incoming_[rank];
  queue.room = room;
  wait_until([&] {
    advance();
    return !queue.transfers.empty() && is_complete(queue.transfers.front().request);
  });
  std::vector<Word> message = std::move(queue.transfers.front().words);
  queue.transfers.pop_front();
  return message;
}

void Messages::fetch_ahead(int rank, Queue& queue) {
  int has_come = 0;
  MPI_Message message = MPI_MESSAGE_NULL;
  MPI_Status status;
  MPI_Improbe(rank, static_cast<int>(Tag::halos), MPI_COMM_WORLD, &has_come, &message, &status);
  if (has_come == 0) return;
  int words = 0;
  MPI_Get_count(&status, MPI_UINT64_T, &words);
  Transfer& transfer = queue.transfers.emplace_back(Transfer{std::vector<Word>(words)});
  MPI_Imrecv(transfer.words.data(), words, MPI_UINT64_T, &message, &transfer.request);
}

void Messages::advance() {
  for (auto& [rank, queue] : outgoing_) {
    while (!queue.transfers.empty() && is_complete(queue.transfers.front().request)) {
      queue.transfers.pop_front();
    }
  }
  for (auto& [rank, queue] : incoming_) {
    if (!queue.is_full()) fetch_ahead(rank, queue);
    if (!queue.transfers.empty()) std::ignore = is_complete(queue.transfers.back().request);
  }
}

void Messages::flush() {
  for (const auto& entry : outgoing_) {
    wait_until([&] {
      advance();
      return entry.second.transfers.empty();
    });
  }
}

}  // namespace gamesum::mpi
