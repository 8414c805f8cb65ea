#include "solver/sliced/kernels/sheets.hpp"

#include <array>

namespace gamesum::sliced {
namespace {

// The second heap's moves reach all rows before. `open`, which stays in registers, is where none of
// those has had its P-position. A row keeps its lowest free bit, so one word of each running OR
// changes.
template <std::size_t words, class... RunningOr>
void resolve_sheet(std::span<Word> sheet, Word in_last_word, RunningOr*... running_ors) {
  std::array<Word, words> open{};
  open.fill(~Word{0});
  open.back() = in_last_word;
  for (std::size_t row = 0; row < sheet.size(); row += words) {
    Word found = 0;
    Word p_in_any_word = 0;
    std::size_t p_word = row;
    for (std::size_t w = 0; w < words; ++w) {
      const Word free = open[w] & ~(sheet[row + w] | ... | running_ors[row + w]);
      const Word p = free & -free & -Word{found == 0};
      found |= free;
      open[w] ^= p;
      sheet[row + w] = p;
      p_in_any_word |= p;
      p_word += w + 1 < words && found == 0 ? 1 : 0;
    }
    ((running_ors[p_word] |= p_in_any_word), ...);
  }
}

template <std::size_t words, std::size_t... t>
void resolve_with_running_ors(const StageOperands& stage, Word in_last_word) {
  constexpr std::size_t count = sizeof...(t);
  if constexpr (count < most_sheet_running_ors) {
    if (count < stage.running_or_count)
      return resolve_with_running_ors<words, t..., count>(stage, in_last_word);
  }
  for (std::size_t i = 0; i < stage.segments.size(); ++i) {
    resolve_sheet<words>({stage.planes + stage.segments[i], stage.segment_words}, in_last_word,
                         stage.planes + stage.running_ors[i * count + t]...);
  }
}

template <std::size_t words = most_sheet_row_words>
void resolve_with_words(const StageOperands& stage, std::uint64_t bits) {
  if constexpr (words > 1) {
    if (words_for(bits) < words) return resolve_with_words<words - 1>(stage, bits);
  }
  resolve_with_running_ors<words>(stage, low_bits(bits - (words - 1) * word_bits));
}

}  // namespace

void resolve_sheets(const StageOperands& stage, std::uint64_t bits) {
  resolve_with_words(stage, bits);
}

}  // namespace gamesum::sliced
