// data/expected.tsv gives the right counts of each file beside it, and the least that must happen
// with no format=: "read" rightly; "refused" or read rightly; or else a "notice" with a given word.
#include <gmock/gmock.h>

#include "base/text/csv.hpp"
#include "tests/support/reading.hpp"

namespace gamesum::testing {
namespace {

constexpr std::string_view forms_folder = GAMESUM_SOURCE_DIR "/tests/graph/files/data/";

// Positions, P-positions and levels, or "refused".
std::string counts_of(const std::string& name, const std::string& format, std::string& notices) {
  TextFile file(std::string(forms_folder) + name);
  try {
    const auto graph = read_graph_file(
        file, {.format = format}, {.notices = [&](std::string_view line) { notices += line; }});
    std::vector<bool> is_p;
    for (Vertex from = 0; from < graph->size(); ++from) {
      is_p.push_back(!graph->any_successor(from, [&](Vertex to) -> bool { return is_p[to]; }));
    }
    return std::to_string(graph->size()) + ' ' +
           std::to_string(std::count(is_p.begin(), is_p.end(), true)) + ' ' +
           std::to_string(graph->highest_tier() + 1);
  } catch (const BadInput&) {
    return "refused";
  }
}

TEST(GraphForms, NoneIsMisreadInSilence) {
  TextFile table(std::string(forms_folder) + "expected.tsv");
  CsvReader rows(table, 7);
  std::vector<std::string> row;
  ASSERT_TRUE(rows.next_row(row));
  while (rows.next_row(row)) {
    SCOPED_TRACE(row[0]);
    const std::string right = row[1] + ' ' + row[2] + ' ' + row[3];
    std::string notices;
    const std::string counts = counts_of(row[0], "", notices);
    if (row[4] == "notice") {
      EXPECT_THAT(notices, ::testing::HasSubstr(row[5]));
    } else if (row[4] == "read" || counts != "refused") {
      EXPECT_EQ(counts, right);
    }
    if (row[6] == "-") continue;
    EXPECT_EQ(counts_of(row[0], row[6], notices), right);
  }
  EXPECT_EQ(table.line_number(), 22);
}

}  // namespace
}  // namespace gamesum::testing
