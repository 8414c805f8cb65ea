// Copies between the bits that a mask picks and a dense run of bits. All arrays are padded.
#pragma once

#include <cstdint>
#include <span>

#include "base/bits.hpp"

namespace gamesum::splitting {

// ORs the picked bits of `from` into consecutive bits of `to`.
void or_extracted(std::span<const Word> mask, std::span<const Word> from, std::uint64_t from_bit,
                  std::span<Word> to, std::uint64_t to_bit);

// ORs consecutive bits of `from` into the picked bits of `to`.
void or_deposited(std::span<const Word> mask, std::span<const Word> from, std::uint64_t from_bit,
                  std::span<Word> to, std::uint64_t to_bit);

}  // namespace gamesum::splitting
