#include "base/in_order.hpp"

#include <oneapi/tbb/parallel_pipeline.h>

#include <exception>
#include <vector>

namespace gamesum {

void write_in_order(const Resources& resources, const PieceStages& stages) {
  std::vector<std::exception_ptr> failures(piece_slots(resources));
  std::size_t started = 0;
  const auto start = [&](tbb::flow_control& flow) {
    const std::size_t slot = started++ % failures.size();
    if (!stages.start(slot)) flow.stop();
    return slot;
  };
  const auto make = [&](std::size_t slot) {
    try {
      stages.make(slot);
    } catch (...) {
      failures[slot] = std::current_exception();
    }
    return slot;
  };
  const auto write = [&](std::size_t slot) {
    if (failures[slot]) std::rethrow_exception(failures[slot]);
    stages.write(slot);
  };
  resources.run([&] {
    using tbb::filter_mode;
    tbb::parallel_pipeline(
        failures.size(),
        tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, start) &
            tbb::make_filter<std::size_t, std::size_t>(filter_mode::parallel, make) &
            tbb::make_filter<std::size_t, void>(filter_mode::serial_in_order, write));
  });
}

}  // namespace gamesum
