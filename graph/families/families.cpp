#include "graph/families/families.hpp"

#include <array>

namespace gamesum {

// The table, in the order of the help. A family's own file defines `NAME_family`.
// clang-format off
#define GAMESUM_FAMILIES(ROW) \
  ROW(nim)                    \
  ROW(subtract)               \
  ROW(allbut)                 \
  ROW(graph)                  \
  ROW(vectors)                \
  ROW(wythoff)                \
  ROW(chomp)                  \
  ROW(octal)                  \
  ROW(kayles)                 \
  ROW(dawson)                 \
  ROW(grundys_game)           \
  ROW(lasker)                 \
  ROW(rules)
// clang-format on

#define GAMESUM_DECLARE_FAMILY(name) extern const Family name##_family;
#define GAMESUM_LIST_FAMILY(name) name##_family,

GAMESUM_FAMILIES(GAMESUM_DECLARE_FAMILY)

std::span<const Family> families() {
  static const std::array all{GAMESUM_FAMILIES(GAMESUM_LIST_FAMILY)};
  return all;
}

}  // namespace gamesum
