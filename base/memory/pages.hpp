#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "base/bits.hpp"

namespace gamesum {

// Zeroed, cache-aligned words. A large block lies on huge pages and takes no memory until touched.
class Pages {
 public:
  static constexpr std::uint64_t huge_page_words = std::uint64_t{1} << 18;

  Pages() = default;

  // Throws TooLarge if the system refuses.
  explicit Pages(std::uint64_t words);

  [[nodiscard]] std::span<Word> words() { return words_; }
  [[nodiscard]] std::span<const Word> words() const { return words_; }

 private:
  struct Release {
    std::size_t mapped_bytes;  // 0 for a block from the heap
    void operator()(void* block) const;
  };

  std::unique_ptr<void, Release> block_{nullptr, Release{0}};
  std::span<Word> words_;
};

}  // namespace gamesum
