#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "mpi/messages.hpp"
#include "solver/sliced/run/sweep.hpp"
#include "store/checkpoint/team.hpp"

namespace gamesum::mpi {

// The ranks of MPI_COMM_WORLD as a pipeline: after each step, a rank posts the halos that higher
// ranks read and goes on without waiting for them to arrive.
class Cluster final : public checkpoint::Team {
 public:
  // The one instance. It outlives any failure, because MPI may still be using its buffers.
  [[nodiscard]] static Cluster& world();

  [[nodiscard]] sliced::Share share() const override { return share_; }
  std::vector<std::string> gather(std::string own) override;
  std::uint64_t choose_slope(const Forecast& alone, const Resources& resources) override;
  checkpoint::Order step(Resumable& any_sweep, Consumers consumers,
                         FunctionRef<checkpoint::Order()> wish) override;
  [[nodiscard]] std::uint64_t transit_bytes() const override { return transit_bytes_; }

  void limit_transit(std::uint64_t bytes) { transit_bytes_ = bytes; }

  // The largest that any rank gave.
  std::uint64_t largest(std::uint64_t own);

  // How many ranks run on this rank's machine.
  [[nodiscard]] unsigned neighbours() const { return neighbours_; }

  // Its share of the cores that it may use, which it divides with the ranks that may use them too.
  [[nodiscard]] unsigned own_cores() const { return own_cores_; }

 private:
  // Keeps messages moving during a step, on whichever thread has just finished a slab.
  class MessagePump final : public Consumer {
   public:
    explicit MessagePump(Messages& messages) : messages_(messages) {}
    void take(const Slab& slab) override;

   private:
    Messages& messages_;
    std::mutex mutex_;
  };

  Cluster();
  void find_peers(const sliced::Schedule& schedule);
  [[nodiscard]] std::uint64_t room_per_peer() const;
  [[nodiscard]] checkpoint::Order leaders_order(checkpoint::Order wish) const;
  void ask_leader_to_stop();
  void send_halos(const sliced::Sweep& sweep, checkpoint::Order order);
  [[nodiscard]] checkpoint::Order receive_halos(sliced::Sweep& sweep);

  sliced::Share share_;
  unsigned neighbours_ = 1;
  unsigned own_cores_ = 1;
  std::uint64_t transit_bytes_ = 0;
  bool knows_peers_ = false;
  std::uint64_t lowest_supplier_ = 0;  // this rank hears from all from there up to itself,
  std::uint64_t highest_reader_ = 0;   // and writes to all after itself up to there
  bool has_asked_to_stop_ = false;
  Messages messages_;
  MessagePump pump_{messages_};
};

}  // namespace gamesum::mpi
