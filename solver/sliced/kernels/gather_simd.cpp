#include "solver/sliced/kernels/gather_simd.hpp"

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/sliced/kernels/gather_simd.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h, which compiles this file once for each target.
#include <hwy/highway.h>

#include "solver/sliced/kernels/lines-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gamesum::sliced::HWY_NAMESPACE {

// Stores the OR of `base`, source(0), source(1), ... in at least one vector of `words`: four
// vectors at a time, and then two. Those overlap the ones before, or each other, which an OR does
// not mind.
template <class D, class Source>
HWY_INLINE void or_sources(D d, Word* target, const Word* base, std::uint64_t words,
                           std::size_t sources, Source source) {
  const std::uint64_t lanes = hn::Lanes(d);
  if (words == lanes) {
    auto v = hn::LoadU(d, base);
    for (std::size_t s = 0; s < sources; ++s) v = hn::Or(v, hn::LoadU(d, source(s)));
    return hn::StoreU(v, d, target);
  }
  std::uint64_t w = 0;
  for (; w + 4 * lanes <= words; w += 4 * lanes) {
    auto v0 = hn::LoadU(d, base + w);
    auto v1 = hn::LoadU(d, base + w + lanes);
    auto v2 = hn::LoadU(d, base + w + 2 * lanes);
    auto v3 = hn::LoadU(d, base + w + 3 * lanes);
    for (std::size_t s = 0; s < sources; ++s) {
      const Word* const from = source(s) + w;
      v0 = hn::Or(v0, hn::LoadU(d, from));
      v1 = hn::Or(v1, hn::LoadU(d, from + lanes));
      v2 = hn::Or(v2, hn::LoadU(d, from + 2 * lanes));
      v3 = hn::Or(v3, hn::LoadU(d, from + 3 * lanes));
    }
    hn::StoreU(v0, d, target + w);
    hn::StoreU(v1, d, target + w + lanes);
    hn::StoreU(v2, d, target + w + 2 * lanes);
    hn::StoreU(v3, d, target + w + 3 * lanes);
  }
  for (; w < words; w += 2 * lanes) {
    const std::uint64_t first = std::min(w, words - lanes);
    const std::uint64_t second = std::min(w + lanes, words - lanes);
    auto a = hn::LoadU(d, base + first);
    auto b = hn::LoadU(d, base + second);
    for (std::size_t s = 0; s < sources; ++s) {
      a = hn::Or(a, hn::LoadU(d, source(s) + first));
      b = hn::Or(b, hn::LoadU(d, source(s) + second));
    }
    hn::StoreU(a, d, target + first);
    hn::StoreU(b, d, target + second);
  }
}

// Calls `work` with the widest vectors that `words` fill at least once.
template <std::size_t lanes = 8, class Work>
HWY_INLINE void with_vectors_for(std::uint64_t words, Work work) {
  const hn::CappedTag<Word, lanes> d;
  if constexpr (lanes > 1) {
    if (words < hn::Lanes(d)) return with_vectors_for<lanes / 2>(words, work);
  }
  work(d);
}

void gather_segments_kernel(const StageOperands& operands_of_stage) {
  with_vectors_for(operands_of_stage.segment_words, [&](auto d) HWY_ATTR {
    const StageOperands stage = operands_of_stage;  // a copy, which no store can change
    const WordOffset* next = stage.sources;
    for (const WordOffset offset : stage.segments) {
      Word* const segment = stage.planes + offset;
      const std::span<const WordOffset> sources = LineSources(next, 1).shared;
      if (sources.empty()) continue;
      or_sources(d, segment, segment, stage.segment_words, sources.size(),
                 [&](std::size_t s) { return segment + sources[s]; });
    }
  });
}

void add_to_running_ors_kernel(const StageOperands& operands_of_stage) {
  with_vectors_for_segments(operands_of_stage.segment_words, [&](auto d) HWY_ATTR {
    const StageOperands stage = operands_of_stage;
    const WordOffset* places = stage.running_ors;
    for (const WordOffset segment : stage.segments) {
      for (std::uint64_t w = 0; w < stage.segment_words; w += hn::Lanes(d)) {
        const auto p = hn::LoadU(d, stage.planes + segment + w);
        for (const WordOffset place : std::span(places, stage.running_or_count)) {
          Word* const running_or = stage.planes + place + w;
          store_first(d, hn::Or(hn::LoadU(d, running_or), p), running_or, stage.segment_words - w);
        }
      }
      places += stage.running_or_count;
    }
  });
}

void take_from_running_or_kernel(const StageOperands& operands_of_stage, std::size_t running_or,
                                 WordOffset expired) {
  with_vectors_for_segments(operands_of_stage.segment_words, [&](auto d) HWY_ATTR {
    const StageOperands stage = operands_of_stage;
    for (std::size_t i = 0; i < stage.segments.size(); ++i) {
      const Word* const gone = stage.planes + stage.segments[i] + expired;
      Word* const place = stage.planes + stage.running_ors[i * stage.running_or_count + running_or];
      for (std::uint64_t w = 0; w < stage.segment_words; w += hn::Lanes(d)) {
        const auto rest = hn::AndNot(hn::LoadU(d, gone + w), hn::LoadU(d, place + w));
        store_first(d, rest, place + w, stage.segment_words - w);
      }
    }
  });
}

// Neighbouring targets read the same sources, so all of them take a short stretch before any takes
// the next.
void gather_slices_kernel(std::span<const SliceTarget> targets, const Word* const* all_sources,
                          SliceShape shape) {
  constexpr std::uint64_t stretch = 128;
  with_vectors_for(shape.run_words, [&](auto d) HWY_ATTR {
    const auto [runs, run_words, target_period, source_period, overwrites] = shape;
    const std::size_t skipped = overwrites ? 1 : 0;
    for (std::uint64_t run = 0; run < runs; ++run) {
      for (std::uint64_t w = 0; w < run_words;) {
        const std::uint64_t words = run_words - w < 2 * stretch ? run_words - w : stretch;
        const std::uint64_t offset = run * source_period + w;
        const Word* const* sources = all_sources;
        for (const SliceTarget target : targets) {
          Word* const to = target.words + run * target_period + w;
          or_sources(d, to, overwrites ? sources[0] + offset : to, words, target.sources - skipped,
                     [&](std::size_t s) { return sources[skipped + s] + offset; });
          sources += target.sources;
        }
        w += words;
      }
    }
  });
}

}  // namespace gamesum::sliced::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gamesum::sliced {

void gather_segments(const StageOperands& stage) {
  GAMESUM_DISPATCH(gather_segments_kernel)(stage);
}

void add_to_running_ors(const StageOperands& stage) {
  GAMESUM_DISPATCH(add_to_running_ors_kernel)(stage);
}

void take_from_running_or(const StageOperands& stage, std::size_t running_or, WordOffset expired) {
  GAMESUM_DISPATCH(take_from_running_or_kernel)(stage, running_or, expired);
}

void gather_slices(std::span<const SliceTarget> targets, const Word* const* sources,
                   SliceShape shape) {
  GAMESUM_DISPATCH(gather_slices_kernel)(targets, sources, shape);
}

}  // namespace gamesum::sliced
#endif
