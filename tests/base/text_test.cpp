#include <gmock/gmock.h>
#include <zlib.h>

#include <filesystem>
#include <random>

#include "base/limits.hpp"
#include "base/text/csv.hpp"
#include "tests/support/program.hpp"
#include "tests/support/reading.hpp"

namespace gamesum::testing {
namespace {

using Texts = std::vector<std::string>;

Texts lines_in(const std::string& bytes) {
  std::istringstream stream(bytes);
  TextFile file(stream, "t");
  Texts lines;
  while (const auto line = file.next_line()) lines.emplace_back(*line);
  return lines;
}

std::vector<Texts> csv_rows_in(const std::string& bytes, std::size_t columns) {
  std::istringstream stream(bytes);
  TextFile file(stream, "t");
  std::vector<Texts> rows;
  CsvReader reader(file, columns);
  for (Texts fields; reader.next_row(fields);) rows.push_back(fields);
  return rows;
}

template <class Unit>
std::string saved_as(const std::basic_string<Unit>& text, bool big_endian) {
  std::string bytes;
  for (const Unit unit : text) {
    for (std::size_t at = 0; at < sizeof(Unit); ++at) {
      bytes += static_cast<char>(unit >> (8 * (big_endian ? sizeof(Unit) - 1 - at : at)));
    }
  }
  return bytes;
}

TEST(TextFile, ReadsEveryEncoding) {
  const Texts expected{"café 😀", "", "to €"};
  EXPECT_EQ(lines_in("\uFEFFcafé 😀\r\n\r\nto €"), expected);
  for (const bool big_endian : {false, true}) {
    for (const std::size_t skip : {0, 1}) {
      const std::u16string narrow = u"\uFEFFcafé 😀\r\n\r\nto €\r\n";
      const std::u32string wide = U"\uFEFFcafé 😀\n\nto €";
      EXPECT_EQ(lines_in(saved_as(narrow.substr(skip), big_endian)), expected);
      EXPECT_EQ(lines_in(saved_as(wide.substr(skip), big_endian)), expected);
    }
  }
  EXPECT_EQ(lines_in("caf\xE9 \x80\n"), Texts{"café €"});
  EXPECT_EQ(lines_in("\x81\x9D\xE9\né"), (Texts{"\xC2\x81\xC2\x9Dé", "é"}));
  const std::u16string half_a_pair{0xFEFF, u'a', 0xD83D, u'b'};
  EXPECT_EQ(lines_in(saved_as(half_a_pair, false)), Texts{"a\uFFFDb"});
}

TEST(TextFile, UnpacksGzipAndRefusesADamagedFile) {
  const Folder folder;
  const std::string path = folder / "t.gz";
  for (const char* part : {"caf\xE9\r\n", "b"}) {  // as cat joins two files
    gzFile file = gzopen(path.c_str(), "ab");
    gzputs(file, part);
    gzclose(file);
  }
  EXPECT_EQ(TextFile(path).rest(100), "café\nb");
  std::filesystem::resize_file(path, std::filesystem::file_size(path) - 3);
  EXPECT_THAT([&] { return TextFile(path).rest(100); },
              ::testing::ThrowsMessage<BadInput>(::testing::HasSubstr("cannot unpack " + path)));
}

TEST(TextFile, ReadsEveryLineEnding) {
  EXPECT_EQ(lines_in("a\nb\r\nc\rd\r\r\n\uFEFFe\x1a"), (Texts{"a", "b", "c", "d", "e"}));
  EXPECT_EQ(lines_in(""), Texts{});
}

TEST(TextFile, AReadMayEndAnywhere) {
  for (std::size_t length = 32'760; length < 32'770; ++length) {
    const Texts expected{std::string(length, 'x') + "😀", "y"};
    EXPECT_EQ(lines_in(saved_as(std::u16string(length, 'x') + u"😀\r\ny", false)), expected);
  }
}

TEST(TextFile, RefusesWhatIsNotText) {
  EXPECT_TRUE(is_refused("PK\x03\x04rest", "save the sheet as CSV"));
  EXPECT_TRUE(is_refused("\x1F\x8Brest", "gzip"));
  EXPECT_TRUE(is_refused(std::string(100, '\0'), "not a text file"));
  EXPECT_TRUE(is_refused(saved_as(std::u16string(u"\uFEFFa b"), false) + "c", "cut short"));
  EXPECT_TRUE(is_refused("a b\n" + std::string(limits::line_bytes + 1, 'c'), "g:2: the line is"));
  EXPECT_THROW(TextFile(GAMESUM_SOURCE_DIR "/tests"), BadInput);
  EXPECT_THROW(TextFile(GAMESUM_SOURCE_DIR "/no such file"), BadInput);
}

TEST(Csv, SplitsAsSpreadsheetsQuote) {
  EXPECT_EQ(split_csv(R"(1, 5 3 ,"a,""b""", " c",)"), (Texts{"1", "5 3", "a,\"b\"", " c", ""}));
  EXPECT_THROW(static_cast<void>(split_csv("\"a")), BadInput);
  EXPECT_THROW(static_cast<void>(split_csv("\"a\"b")), BadInput);
}

TEST(Csv, FindsTheSeparatorOfEachRow) {
  const std::vector<Texts> expected{{"1", "5 3"}, {"a,b", "2"}};
  for (const char* file :
       {"1,5 3\n\"a,b\",2", "sep=;\n1;5 3;\n;;\na,b;2;", "# c\n1\t5 3\na,b\t2"}) {
    EXPECT_EQ(csv_rows_in(file, 2), expected) << file;
  }
  EXPECT_EQ(csv_rows_in("5 3\n1,2", 1), (std::vector<Texts>{{"5 3"}, {"1,2"}}));
}

TEST(Csv, ASpreadsheetsErrorIsNoComment) {
  EXPECT_EQ(csv_rows_in("# note\n#N/A,2", 2), (std::vector<Texts>{{"#N/A", "2"}}));
}

TEST(Csv, AFormulaStaysText) {
  EXPECT_EQ(csv_field("=1+1"), "'=1+1");
  EXPECT_EQ(csv_field("@a,b"), "\"'@a,b\"");
  EXPECT_EQ(csv_field("a,\"b\""), R"("a,""b""")");
  for (const char* plain : {"<x>", "5 3", "-12", "'tis"}) EXPECT_EQ(csv_field(plain), plain);
}

TEST(Csv, ReadsBackWhatItWrites) {
  constexpr std::string_view letters = "a1'=-\", ;\t\n\r#>";
  std::mt19937_64 random(1);
  for (int round = 0; round < 20'000; ++round) {
    Texts names(1 + random() % 3);
    std::string row;
    for (std::string& name : names) {
      for (auto more = random() % 5; more > 0; --more) name += letters[random() % letters.size()];
      row += (row.empty() ? "" : ",") + csv_field(name);
    }
    std::vector<Texts> rows = csv_rows_in(row + "\n", names.size());
    ASSERT_EQ(rows.size(), 1) << row;
    std::ranges::transform(rows[0], rows[0].begin(), csv_text);
    ASSERT_EQ(rows[0], names) << row;
  }
}

}  // namespace
}  // namespace gamesum::testing
