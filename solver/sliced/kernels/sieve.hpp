// Resolves a heap's row from its start: each P-position blocks those that move to it. A take of
// less than a word is a mask, and a run of a word or more a range of bits. Any other is an OR for
// each word that has a P-position; or, where many do and the take is long, one for a whole chunk.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/sliced/kernels/rows.hpp"
#include "solver/sliced/plan/batches.hpp"

namespace gamesum::sliced {

class Sieve {
 public:
  // For rows, or pieces of a cut row, of so many bits.
  Sieve(const BoxRule& heap, std::uint64_t bits);

  // For the piece that starts at position `first`. The carry, 0 at the start of the row, is the
  // first position that a ray blocks; or, with no ray, the first that the leading run does not.
  void resolve(std::span<Word> row, std::uint64_t first, Word& carry, RowProgress progress) const;

 private:
  struct Run {
    std::uint64_t first = 0;
    std::uint64_t last = 0;
  };

  // The takes of `shift` bits more than whole words.
  struct Alike {
    unsigned shift = 0;
    std::vector<std::uint64_t> words;  // rising
  };

  // The P-positions that have not blocked what their far takes reach.
  struct Unpushed {
    std::uint64_t first = 0;  // word; never in the first chunk
    std::uint64_t last = 0;
    Word bits = 0;  // those that they have, in any word
  };

  // How far a row has come, in its own positions.
  struct Front {
    std::uint64_t end = 0;      // a ray blocks all from here on
    std::uint64_t after_p = 0;  // the last P-position; 0 if there is none
  };

  void resolve_words(std::span<Word> row, std::uint64_t w, std::uint64_t end, Front& front) const;
  void block_runs_and_rays(std::span<Word> row, std::uint64_t w, Front& front) const;
  void push_or_leave(std::span<Word> row, std::uint64_t chunk, std::uint64_t end,
                     Unpushed& unpushed) const;
  static void push(std::span<Word> row, Word p, std::span<const Alike> takes);
  void pull(std::span<Word> row, std::uint64_t chunk, Unpushed sources) const;

  std::uint64_t bits_;
  std::uint64_t leading_run_;
  std::span<const Ray> rays_;
  Word within_word_ = 1;  // with 0
  std::vector<Run> runs_;
  std::vector<Alike> within_chunk_;
  std::vector<Alike> far_;
  std::uint64_t far_takes_ = 0;
  std::uint64_t steps_per_word_ = 1;  // at most, with a P-position
};

}  // namespace gamesum::sliced
