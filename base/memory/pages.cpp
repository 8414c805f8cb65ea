#include "base/memory/pages.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <cstdlib>

#include "base/units.hpp"
#include "gamesum/error.hpp"

namespace gamesum {

Pages::Pages(std::uint64_t words) {
  constexpr std::size_t huge_page = huge_page_words * sizeof(Word);
  constexpr std::size_t cache_line = 64;
  const std::size_t bytes = words * sizeof(Word);
  const bool mapped = bytes >= huge_page;
  const std::size_t alignment = mapped ? huge_page : cache_line;
  std::size_t room = bytes + alignment;
  void* block = mapped ? mmap(nullptr, room, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)
                       : std::calloc(room, 1);
  if (block == nullptr || block == MAP_FAILED) {
    throw TooLarge(
        fmt::format("the system refused {} of memory", bytes_text(static_cast<double>(bytes))));
  }
  block_ = {block, Release{mapped ? room : 0}};
  words_ = {static_cast<Word*>(std::align(alignment, bytes, block, room)), words};
#ifdef MADV_HUGEPAGE
  if (mapped) madvise(words_.data(), bytes, MADV_HUGEPAGE);
#endif
}

void Pages::Release::operator()(void* block) const {
  if (mapped_bytes != 0) {
    munmap(block, mapped_bytes);
  } else {
    std::free(block);
  }
}

}  // namespace gamesum
