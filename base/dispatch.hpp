// Calls a kernel as compiled for the widest vectors that the processor has. HWY_DYNAMIC_DISPATCH
// would need Highway's shared library, which in version 1.0 calibrates a timer whenever it is
// loaded. That takes longer than most solves, so only Highway's headers are used.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace gamesum {

// Those of Highway's targets that were compiled and that this processor runs, the best last.
[[nodiscard]] std::vector<std::int64_t> usable_vector_targets();

// For tests. The best is in use from the start.
void use_vector_target(std::int64_t target);

extern std::atomic<std::size_t> kernel_in_use;

template <auto baseline, decltype(baseline)... wider>
[[nodiscard]] auto chosen_kernel() {
  static constexpr std::array kernels{baseline, wider...};
  return kernels[kernel_in_use.load(std::memory_order_relaxed)];
}

}  // namespace gamesum

// In the order of the targets in dispatch.cpp.
#define GAMESUM_DISPATCH(kernel)                                                                   \
  gamesum::chosen_kernel<&HWY_STATIC_DISPATCH(kernel), HWY_CHOOSE_SSE4(kernel),                    \
                         HWY_CHOOSE_AVX2(kernel), HWY_CHOOSE_AVX3(kernel), HWY_CHOOSE_SVE(kernel), \
                         HWY_CHOOSE_SVE_256(kernel)>()
