#include "output/export/export.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "graph/model/coordinates.hpp"
#include "solver/reference/reference.hpp"
#include "tests/support/games.hpp"
#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

std::string csv_by_walking(const Product& game, const BitTable& table, Column column,
                           const ValueTable& values) {
  std::string text;
  for (std::uint64_t key = 0; key < game.size(); ++key) {
    const PositionId position = position_at_key(game, key);
    if (column == Column::none && !table.is_p(position)) continue;
    std::string row = position_text(game, position);
    std::erase_if(row, [](char letter) { return letter == '(' || letter == ')' || letter == ' '; });
    if (column == Column::outcome) row += table.is_p(position) ? ",P" : ",N";
    if (column == Column::grundy) row += ',' + std::to_string(values.at(position));
    text += row + '\n';
  }
  return text;
}

TEST(Export, GivesTheReferenceTableInOrderWhateverTheMemory) {
  const Folder scratch;
  std::size_t runs_on_disk = 0;
  for (unsigned seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::vector<Term> terms = random_sum(random, seed % 4 == 0 ? 10'000 : 600);
    const Product game(terms, {.misere = seed % 3 == 0, .pass = Pass(seed % 5 == 0)});
    const BitTable table = label_by_definition(game);
    const auto column = static_cast<Column>(seed / 2 % 3);
    const Measure measure = column == Column::grundy ? Measure::grundy : Measure::outcome;
    const ValueTable values =
        column == Column::grundy ? values_by_definition(game, measure, {}) : ValueTable(0);
    const Layout layout = shuffled_layout(game, random);

    const Resources resources{.threads = 1 + seed % 3, .memory = 1U << pick(random, 3, 18)};
    PositionSorter sorter(game, nullptr, resources, scratch.path());
    KeyedTable keyed(game, layout, measure, {.memory = 16 * layout.slab_count() + resources.memory},
                     scratch.path());
    table.deliver(layout, resources,
                  std::array{column == Column::none ? &sorter : &keyed.consumer()},
                  values.values());
    std::string text;
    TextBuffer out([&](std::string_view piece) { text += piece; });
    Export rows({game, column, nullptr, resources, out}, Format::csv);
    column == Column::none ? rows.write(sorter) : rows.write(keyed);

    ASSERT_TRUE(text.substr(text.find('\n') + 1) == csv_by_walking(game, table, column, values));
    runs_on_disk += sorter.runs_on_disk();
  }
  EXPECT_GT(runs_on_disk, 100);
  EXPECT_EQ(scratch.names(), Words{});
}

}  // namespace
}  // namespace gamesum::testing
