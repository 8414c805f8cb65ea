#include "lab/scaling/hardware.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "base/memory/pages.hpp"
#include "base/stopwatch.hpp"
#include "base/words_simd.hpp"

namespace gamesum::scaling {
namespace {

std::string processor_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "unknown";
}

std::string system_name() {
  utsname names{};
  if (uname(&names) != 0) return "unknown";
  return std::string(names.sysname) + ' ' + names.release + ' ' + names.machine;
}

// The best of several copies of more than any cache holds. The first also pays for fresh pages.
double copy_bandwidth(const Resources& resources) {
  constexpr std::uint64_t stretch = std::uint64_t{1} << 17;
  constexpr int copies = 5;
  const std::uint64_t wanted = 128 + 16 * std::uint64_t{resources.thread_count()};
  const std::uint64_t stretches =
      std::clamp<std::uint64_t>(resources.memory / (4 * stretch * sizeof(Word)), 1, wanted);
  Pages from(stretches * stretch);
  Pages to(stretches * stretch);
  std::ranges::fill(from.words(), 1);
  const auto copy = [&](std::uint64_t number) {
    std::copy_n(&from.words()[number * stretch], stretch, &to.words()[number * stretch]);
  };
  double best = 0;
  resources.run([&] {
    for (int repeat = 0; repeat < copies; ++repeat) {
      const Stopwatch stopwatch;
      tbb::parallel_for(std::uint64_t{0}, stretches, copy);
      best = std::max(best, 2 * static_cast<double>(to.words().size_bytes()) / stopwatch.seconds());
    }
  });
  return best;
}

}  // namespace

Hardware measure_hardware(const Resources& resources) {
  return {
      .processor = processor_name(),
      .vectors = vector_target(),
      .system = system_name(),
      .cores = Resources{}.thread_count(),
      .memory_bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)),
      .bytes_per_second = copy_bandwidth(resources)};
}

}  // namespace gamesum::scaling
