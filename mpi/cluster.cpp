// After each step, one message goes to each higher rank within reach, and always to the next:
//
//   order | slab, region, words... | slab, region, words... | ...
//
// The leader's order so travels down the pipeline with the step that it follows, and all ranks
// record a checkpoint at the same step without ever meeting in between.
#include "mpi/cluster.hpp"

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "base/cgroup.hpp"

namespace gamesum::mpi {

using checkpoint::Order;

Cluster& Cluster::world() {
  static Cluster cluster;
  return cluster;
}

Cluster::Cluster() {
  int rank = 0;
  int ranks = 1;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  share_ = {static_cast<std::uint64_t>(rank), static_cast<std::uint64_t>(ranks)};

  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &ranks);
  neighbours_ = static_cast<unsigned>(ranks);
  cpu_set_t own{};
  sched_getaffinity(0, sizeof own, &own);
  std::vector<cpu_set_t> all(neighbours_);
  MPI_Allgather(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, machine);
  MPI_Comm_free(&machine);
  for (cpu_set_t& other : all) CPU_AND(&other, &other, &own);
  const auto rivals =
      std::ranges::count_if(all, [](cpu_set_t& both) { return CPU_COUNT(&both) > 0; });
  // A quota is the whole job's, so all on the machine divide it.
  own_cores_ =
      std::min(static_cast<unsigned>(CPU_COUNT(&own) / std::max<std::ptrdiff_t>(rivals, 1)),
               cpu_quota() / neighbours_);
}

std::vector<std::string> Cluster::gather(std::string own) {
  messages_.flush();
  MPI_Request request = MPI_REQUEST_NULL;
  const auto finish = [&] { wait_until([&] { return is_complete(request); }); };
  if (own.size() > std::numeric_limits<int>::max() / share_.ranks) {
    throw TooLarge("the winning moves that were asked for pass the 2 GB that MPI can gather");
  }
  const int own_size = static_cast<int>(own.size());
  std::vector<int> sizes(share_.ranks);
  MPI_Iallgather(&own_size, 1, MPI_INT, sizes.data(), 1, MPI_INT, MPI_COMM_WORLD, &request);
  finish();

  std::vector<int> starts(share_.ranks);
  std::exclusive_scan(sizes.begin(), sizes.end(), starts.begin(), 0);
  std::string all(starts.back() + sizes.back(), '\0');
  MPI_Iallgatherv(own.data(), own_size, MPI_CHAR, all.data(), sizes.data(), starts.data(), MPI_CHAR,
                  MPI_COMM_WORLD, &request);
  finish();

  std::vector<std::string> parts(share_.ranks);
  for (std::size_t r = 0; r < parts.size(); ++r) parts[r] = all.substr(starts[r], sizes[r]);
  return parts;
}

std::uint64_t Cluster::largest(std::uint64_t own) {
  for (const std::string& other : gather(std::to_string(own))) {
    own = std::max<std::uint64_t>(own, std::stoull(other));
  }
  return own;
}

// At slope s, filling and draining the pipeline adds a share depth / (s * layers) to the time. Each
// thread has w / s slabs a step and idles for half a slab at its end, which adds s / 2w. Their sum
// is least at the s below. Memory may call for a steeper one.
std::uint64_t Cluster::choose_slope(const Forecast& alone, const Resources& resources) {
  constexpr double most_slabs_per_thread = 32;
  const sliced::Plan& plan = *alone.plan;
  const auto threads = static_cast<double>(share_.ranks * resources.thread_count());
  const auto fitting =
      sliced::Schedule::with_parallelism(plan, most_slabs_per_thread * threads, share_)
          .within(resources);
  const auto layers = static_cast<double>(plan.chains[fitting.stream()].depth());
  const auto depth = static_cast<double>(fitting.steepest());
  const double w = static_cast<double>(plan.geometry.slab_count) / layers / threads;
  const auto fastest = static_cast<std::uint64_t>(std::lround(std::sqrt(2 * w * depth / layers)));
  return largest(std::clamp(fastest, fitting.slope(), fitting.steepest()));
}

void Cluster::MessagePump::take(const Slab& /*slab*/) {
  if (const std::unique_lock lock(mutex_, std::try_to_lock); lock) messages_.advance();
}

Order Cluster::step(Resumable& any_sweep, Consumers consumers, FunctionRef<Order()> wish) {
  auto& sweep = dynamic_cast<sliced::Sweep&>(any_sweep);  // ranks share no other kind
  if (!std::exchange(knows_peers_, true)) find_peers(sweep.schedule());
  std::vector<Consumer*> with_pump(consumers.begin(), consumers.end());
  with_pump.push_back(&pump_);
  sweep.run_step(with_pump);

  if (share_.rank > 0 && wish() == Order::record_and_stop) ask_leader_to_stop();
  const Order order = share_.rank == 0 ? leaders_order(wish()) : receive_halos(sweep);
  send_halos(sweep, order);
  return order;
}

void Cluster::find_peers(const sliced::Schedule& schedule) {
  const auto lowest_supplier_of = [&](std::uint64_t rank) {
    const sliced::Schedule theirs(schedule.plan(), schedule.slope(), {rank, share_.ranks});
    return rank == 0 ? 0 : std::min(theirs.lowest_supplier(), rank - 1);
  };
  lowest_supplier_ = lowest_supplier_of(share_.rank);
  highest_reader_ = share_.rank;
  while (highest_reader_ + 1 < share_.ranks &&
         lowest_supplier_of(highest_reader_ + 1) <= share_.rank) {
    ++highest_reader_;
  }
}

// Half of the whole, because a queue may pass its room by one message.
std::uint64_t Cluster::room_per_peer() const {
  return transit_bytes_ / 2 / (highest_reader_ - lowest_supplier_);
}

Order Cluster::leaders_order(Order wish) const {
  int is_asked = 0;
  if (share_.ranks > 1) {
    MPI_Iprobe(MPI_ANY_SOURCE, static_cast<int>(Tag::stop), MPI_COMM_WORLD, &is_asked,
               MPI_STATUS_IGNORE);
  }
  return is_asked != 0 ? Order::record_and_stop : wish;
}

void Cluster::ask_leader_to_stop() {
  if (std::exchange(has_asked_to_stop_, true)) return;
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Isend(nullptr, 0, MPI_CHAR, 0, static_cast<int>(Tag::stop), MPI_COMM_WORLD, &request);
  MPI_Request_free(&request);
}

void Cluster::send_halos(const sliced::Sweep& sweep, Order order) {
  std::vector<std::vector<Word>> messages(highest_reader_ - share_.rank,
                                          {static_cast<Word>(order)});
  sweep.for_each_outgoing([&](std::uint64_t rank, const Halo& halo) {
    std::vector<Word>& message = messages.at(rank - share_.rank - 1);
    message.insert(message.end(), {halo.slab, halo.region});
    message.insert(message.end(), halo.words.begin(), halo.words.end());
  });
  for (std::size_t m = 0; m < messages.size(); ++m) {
    messages_.send(static_cast<int>(share_.rank + 1 + m), std::move(messages[m]), room_per_peer());
  }
}

Order Cluster::receive_halos(sliced::Sweep& sweep) {
  Order order = Order::go_on;
  for (std::uint64_t rank = lowest_supplier_; rank < share_.rank; ++rank) {
    const std::vector<Word> message = messages_.receive(static_cast<int>(rank), room_per_peer());
    order = static_cast<Order>(message.front());
    for (auto rest = std::span(message).subspan(1); !rest.empty();) {
      const std::span<Word> room = sweep.adopt(rest[0], rest[1]);
      std::ranges::copy(rest.subspan(2, room.size()), room.begin());
      rest = rest.subspan(2 + room.size());
    }
  }
  return order;
}

}  // namespace gamesum::mpi
