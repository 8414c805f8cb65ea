// Between a stage's segments and the lines of a matrix. A line interleaves the words of its `width`
// segments. Compiled once for each vector target, so the guard toggles as Highway's own headers'
// do.
#if defined(GAMESUM_LINES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GAMESUM_LINES_INL
#undef GAMESUM_LINES_INL
#else
#define GAMESUM_LINES_INL
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "solver/sliced/kernels/program.hpp"

HWY_BEFORE_NAMESPACE();
namespace gamesum::sliced::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Fills one vector's worth of a line with the OR of each segment and its sources. A segment is read
// in whole vectors, with what follows it.
template <std::size_t width, class D>
HWY_INLINE void gather_vector(D d, const Word* words, const WordOffset* segments,
                              const LineSources& sources, Word* line) {
  const auto load = [&](std::size_t segment, std::ptrdiff_t offset) HWY_ATTR {
    return segment < width ? hn::LoadU(d, words + segments[segment] + offset) : hn::Zero(d);
  };
  auto v0 = load(0, 0);
  auto v1 = load(1, 0);
  auto v2 = load(2, 0);
  auto v3 = load(3, 0);
  for (const WordOffset offset : sources.shared) {
    v0 = hn::Or(v0, load(0, offset));
    v1 = hn::Or(v1, load(1, offset));
    v2 = hn::Or(v2, load(2, offset));
    v3 = hn::Or(v3, load(3, offset));
  }
  for (std::size_t i = 0; width > 1 && i < sources.own.size(); i += width) {
    v0 = hn::Or(v0, load(0, sources.own[i]));
    v1 = hn::Or(v1, load(1, sources.own[i + 1]));
    v2 = hn::Or(v2, load(2, sources.own[i + 2 % width]));
    v3 = hn::Or(v3, load(3, sources.own[i + 3 % width]));
  }
  if constexpr (width == 1) hn::StoreU(v0, d, line);
  if constexpr (width == 2) hn::StoreInterleaved2(v0, v1, d, line);
  if constexpr (width == 4) hn::StoreInterleaved4(v0, v1, v2, v3, d, line);
}

template <std::size_t width, class D>
HWY_NOINLINE void gather_lines(D d, const StageOperands stage, Word* line, std::uint64_t stride) {
  const WordOffset* next = stage.sources;
  for (std::size_t segment = 0; segment < stage.segments.size(); segment += width, line += stride) {
    const LineSources sources(next, width);
    for (std::uint64_t w = 0; w < stage.segment_words; w += hn::Lanes(d)) {
      gather_vector<width>(d, stage.planes + w, &stage.segments[segment], sources,
                           line + w * width);
    }
  }
}

// Before AVX-512, a masked store takes AMD's processors many times as long as these pieces.
// Scalable vectors are never halved: Highway 1.0.3 understates MaxLanes for their halves.
template <class D>
HWY_INLINE void store_first(D d, hn::Vec<D> v, Word* words, std::uint64_t count) {
  if (count >= hn::Lanes(d)) return hn::StoreU(v, d, words);
#if HWY_TARGET <= HWY_AVX3 || HWY_HAVE_SCALABLE
  hn::BlendedStore(v, hn::FirstN(d, count), d, words);
#elif HWY_TARGET != HWY_SCALAR
  if constexpr (hn::MaxLanes(D()) > 1) {
    const hn::Half<D> half;
    store_first(half, hn::LowerHalf(half, v), words, count);
    if (count <= hn::Lanes(half)) return;
    store_first(half, hn::UpperHalf(half, v), words + hn::Lanes(half), count - hn::Lanes(half));
  }
#endif
}

// The way back. The copies that pad a stage all come out the same.
template <std::size_t width, class D>
HWY_NOINLINE void scatter_lines(D d, const StageOperands stage, const Word* line,
                                std::uint64_t stride) {
  for (std::size_t segment = 0; segment < stage.segments.size(); segment += width, line += stride) {
    for (std::uint64_t w = 0; w < stage.segment_words; w += hn::Lanes(d)) {
      auto v0 = hn::LoadU(d, line + w * width);
      auto v1 = v0;
      auto v2 = v0;
      auto v3 = v0;
      if constexpr (width == 2) hn::LoadInterleaved2(d, line + w * width, v0, v1);
      if constexpr (width == 4) hn::LoadInterleaved4(d, line + w * width, v0, v1, v2, v3);
      const auto store = [&](auto v, std::size_t i) HWY_ATTR {
        if (i >= width) return;
        store_first(d, v, stage.planes + stage.segments[segment + i] + w, stage.segment_words - w);
      };
      store(v0, 0);
      store(v1, 1);
      store(v2, 2);
      store(v3, 3);
    }
  }
}

// Calls `work` with vectors that are no longer than a segment needs.
template <class Work>
HWY_INLINE void with_vectors_for_segments(std::uint64_t words, Work work) {
  if (words <= 2) return work(hn::CappedTag<Word, 2>());
  if (words <= 4) return work(hn::CappedTag<Word, 4>());
  work(hn::CappedTag<Word, 8>());
}

}  // namespace gamesum::sliced::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
