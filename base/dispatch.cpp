#include "base/dispatch.hpp"

#include <hwy/detect_targets.h>
#include <sys/prctl.h>

#include <algorithm>

namespace gamesum {
namespace {

constexpr std::array<std::int64_t, 6> kernel_targets{HWY_STATIC_TARGET, HWY_SSE4, HWY_AVX2,
                                                     HWY_AVX3,          HWY_SVE,  HWY_SVE_256};

std::int64_t processor_targets() {
#if HWY_ARCH_X86_64
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("aes") || !__builtin_cpu_supports("pclmul")) return 0;
  return (__builtin_cpu_supports("x86-64-v2") ? HWY_SSE4 : 0) |
         (__builtin_cpu_supports("x86-64-v3") ? HWY_AVX2 : 0) |
         (__builtin_cpu_supports("x86-64-v4") ? HWY_AVX3 : 0);
#else
  const int sve = prctl(PR_SVE_GET_VL, 0, 0, 0, 0);
  return sve < 0 ? 0 : HWY_SVE | ((sve & PR_SVE_VL_LEN_MASK) == 32 ? HWY_SVE_256 : 0);
#endif
}

std::size_t index_of_target(std::int64_t target) {
  return std::ranges::find(kernel_targets, target) - kernel_targets.begin();
}

}  // namespace

// Until this is set it is 0, the baseline, so other initialisers may call kernels.
std::atomic<std::size_t> kernel_in_use = index_of_target(usable_vector_targets().back());

std::vector<std::int64_t> usable_vector_targets() {
  std::vector<std::int64_t> usable{HWY_STATIC_TARGET};
  const std::int64_t runnable = processor_targets() & HWY_TARGETS;
  for (const std::int64_t target : kernel_targets) {
    // Highway gives a better target a lower bit.
    if ((target & runnable) != 0 && target < usable.back()) usable.push_back(target);
  }
  return usable;
}

void use_vector_target(std::int64_t target) { kernel_in_use = index_of_target(target); }

}  // namespace gamesum
