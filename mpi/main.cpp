#include <mpi.h>

#include <array>
#include <chrono>
#include <string>
#include <vector>

#include "cli/framework/program.hpp"
#include "cli/process/signals.hpp"
#include "mpi/rank_host.hpp"
#include "mpi/solve.hpp"

namespace gamesum::mpi {
namespace {

// Whether all ranks end alike: done, or with one failure that rank 0 has reported. A rank that
// fails alone finds the others still at work, and does not wait long for them.
bool all_end_with(int status, MPI_Comm farewell) {
  using Clock = std::chrono::steady_clock;
  const auto deadline =
      status == 0 ? Clock::time_point::max() : Clock::now() + std::chrono::seconds(2);
  static std::array<int, 2> extremes;  // MPI may write to it after we give up
  extremes = {status, -status};
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Iallreduce(MPI_IN_PLACE, extremes.data(), 2, MPI_INT, MPI_MAX, farewell, &request);
  wait_until([&] { return is_complete(request) || Clock::now() > deadline; });
  return is_complete(request) && extremes[0] == -extremes[1];
}

int run_rank(std::span<const std::string> words) {
  MPI_Comm farewell = MPI_COMM_NULL;
  MPI_Comm_dup(MPI_COMM_WORLD, &farewell);
  RankHost host(Cluster::world());
  const auto status = static_cast<int>(run_program(std::array{solve_command()}, words, host));
  if (!all_end_with(status, farewell) && status != 0) {
    host.reveal_failure();
    MPI_Abort(MPI_COMM_WORLD, status);
  }
  MPI_Comm_free(&farewell);
  return status;
}

}  // namespace
}  // namespace gamesum::mpi

int main(int argc, char** argv) {
  int threading = MPI_THREAD_SINGLE;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &threading);
  if (threading < MPI_THREAD_SERIALIZED) {
    gamesum::cli::Console().notice("this MPI library cannot be called from several threads");
    MPI_Abort(MPI_COMM_WORLD, static_cast<int>(gamesum::cli::Status::bad_input));
  }
  gamesum::cli::handle_signals();
  const int status = gamesum::mpi::run_rank(std::vector<std::string>(argv + 1, argv + argc));
  MPI_Finalize();
  return status;
}
