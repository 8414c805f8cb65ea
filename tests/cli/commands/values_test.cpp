// grundy and plot, through the real executable.
#include <gtest/gtest.h>
#include <png.h>

#include <pugixml.hpp>
#include <string>
#include <vector>

#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

TEST(GrundyCommand, GivesOneHeapsValuesAndPeriod) {
  const std::string kayles = run({"grundy", "kayles(3000)", "--json"}).out;
  EXPECT_EQ(member(kayles, "period/preperiod"), "71");
  EXPECT_EQ(member(kayles, "period/period"), "12");
  EXPECT_EQ(member(kayles, "period/proved"), "true");
  EXPECT_FALSE(contains(kayles, "saltus"));
  EXPECT_EQ(member(kayles, "values/3000"), member(kayles, "grundy"));
  EXPECT_EQ(member(run({"grundy", "lasker(50)", "--json"}).out, "period/saltus"), "4");
  EXPECT_EQ(member(run({"grundy", "grundys_game(50)", "--json"}).out, "period"), "null");
}

TEST(GrundyCommand, NeedsNoProduct) {
  const Finished sum = run({"grundy", "4*nim(1000000000000)+nim(3)", "--json"});
  EXPECT_EQ(member(sum.out, "grundy"), "3") << sum;
  EXPECT_EQ(member(sum.out, "winning_moves"),
            "[[1000000000000,1000000000000,1000000000000,1000000000000,0]]");
  EXPECT_FALSE(contains(sum.out, "\"values\""));
}

TEST(GrundyCommand, SortsWinningMovesAsSolveDoes) {
  const Folder folder;
  const std::string graph = folder.write("g.txt", "m -> z\ns -> m\ns -> z\ns -> y\n");
  const std::string game = "3*graph(\"" + graph + "\")+nim(2)+nim(2)";
  const std::string moves = member(run({"solve", game, "--json"}).out, "winning_moves");
  EXPECT_EQ(member(run({"grundy", game, "--json"}).out, "winning_moves"), moves);
  EXPECT_PRED2(contains, moves, R"(["s","s","y",2,2],["s","y","s",2,2])");
}

TEST(GrundyCommand, SaysWhenItEnumerates) {
  const Finished misere = run({"grundy", "2*nim(1)", "--misere"});
  EXPECT_PRED2(contains, misere.out, "enumerated");
  EXPECT_PRED2(contains, misere.out, "(1, 1) has the Grundy value 1");
  EXPECT_EQ(run({"grundy", "3*nim(1000000)", "--misere"}).status, 3);
}

// A PNG of a small game, read back as one letter for each cell.
class PlottedGrid {
 public:
  explicit PlottedGrid(const std::string& path) {
    image_.version = PNG_IMAGE_VERSION;
    EXPECT_NE(png_image_begin_read_from_file(&image_, path.c_str()), 0) << image_.message;
    image_.format = PNG_FORMAT_GRAY;
    greys_.resize(PNG_IMAGE_SIZE(image_));
    EXPECT_NE(png_image_finish_read(&image_, nullptr, greys_.data(), 0, nullptr), 0);
  }

  [[nodiscard]] std::string cells(unsigned columns, unsigned rows) const {
    constexpr unsigned cell = 40;
    constexpr unsigned top = 104;
    constexpr unsigned frame_row = top - 4;
    unsigned left = 0;
    while (grey(left, frame_row) == 255) ++left;
    std::string text;
    for (unsigned y = top + cell / 2; y < top + rows * cell; y += cell) {
      for (unsigned x = 0; x < columns; ++x)
        text += grey(left + x * cell + cell / 2, y) < 128 ? 'P' : '.';
      text += '/';
    }
    return text;
  }

 private:
  [[nodiscard]] unsigned grey(unsigned x, unsigned y) const {
    return greys_.at(y * image_.width + x);
  }

  png_image image_{};
  std::vector<png_byte> greys_;
};

TEST(PlotCommand, DrawsThePPositionsOfASlice) {
  const Folder folder;
  const auto plotted = [&](Words words, unsigned columns, unsigned rows) {
    words.insert(words.begin(), {"plot", "-o", folder / "p.png"});
    const Finished plot = run(words);
    EXPECT_EQ(plot.status, 0) << plot;
    return PlottedGrid(folder / "p.png").cells(columns, rows);
  };
  EXPECT_EQ(plotted({"wythoff(5,3)"}, 6, 4), ".....P/.P..../..P.../P...../");
  EXPECT_EQ(plotted({"3*nim(3)"}, 4, 4), "...P/..P./.P../P.../");
  EXPECT_EQ(plotted({"chomp(2,3)"}, 4, 4), "..../...P/..P./.P../");
  ASSERT_EQ(run({"solve", "nim(500)+2*nim(3)", "--save", folder / "t"}).status, 0);
  EXPECT_EQ(plotted({folder / "t", "--slice", "x1=1"}, 4, 4), "..P./...P/P.../.P../");
  folder.write("g.lua",
               "return {start = {2, 7, 1}, moves = function(p)\n"
               "  return p[1] > 0 and {{p[1] - 1, 7, 1 - p[3]}} or {} end}");
  EXPECT_EQ(plotted({"rules(\"" + folder / "g.lua" + "\")", "--slice", "x1[1]=7"}, 3, 2),
            "P.P/.../");
}

// All the text of an SVG, which must be well formed.
std::string labels_of_plot(Words words) {
  const Folder folder;
  words.insert(words.begin(), {"plot", "-o", folder / "p.svg"});
  const Finished plot = run(words);
  pugi::xml_document svg;
  EXPECT_TRUE(svg.load_file((folder / "p.svg").c_str())) << plot;
  std::string labels;
  for (const pugi::xpath_node label : svg.select_nodes("/svg/g/text")) {
    labels += std::string(label.node().text().get()) + '|';
  }
  return labels;
}

TEST(PlotCommand, HasATitleAxesAndALegend) {
  const std::string values =
      labels_of_plot({"3*nim(15)", "--misere", "--value", "grundy", "--slice", "x2=4"});
  for (const char* label :
       {"Grundy values of 3*nim(15)|", "misere play; x2 = 4|", "|x1|", "|x3|", "0 (P)|"}) {
    EXPECT_PRED2(contains, values, label);
  }
  EXPECT_PRED2(contains, labels_of_plot({"kayles(200)"}), "period: 12, from heap 71; proved");
  EXPECT_PRED2(contains, labels_of_plot({"subtract(1349999999999,{1,2})"}),
               "heaps in a cell of 3,000,000,000 by 1: 1,000,000,000|");
  EXPECT_PRED2(contains, labels_of_plot({"2*subtract(1199,{1,2})"}),
               "P-positions in a cell of 3 by 3: 3|");
  EXPECT_PRED2(contains, labels_of_plot({"nim(0)", "--value", "outcome"}), "P-positions of nim(0)");
}

TEST(PlotCommand, NamesStayText) {
  const Folder folder;
  const std::string graph = folder.write("g.dot", R"(digraph { "<x>" -> "a&b" -> "=1+1" })");
  EXPECT_PRED2(contains, labels_of_plot({"nim(2)+graph(\"" + graph + "\")"}), "<x>|a&b|=1+1|");
}

TEST(PlotCommand, ARefusalLeavesAnEarlierPictureAlone) {
  const Folder folder;
  const std::string path = folder.write("p.png", "earlier");
  for (const char* slice : {"x4=1", "x3=6", "x3", "x3=a", "x1=1,x1=2", "x1=0,x2=0,x3=0"}) {
    EXPECT_EQ(run({"plot", "3*nim(5)", "--slice", slice, "-o", path}).status, 2) << slice;
  }
  EXPECT_EQ(folder.read("p.png"), "earlier");
  EXPECT_PRED2(contains, run({"plot", "nim(5)", "-o", folder / "p.jpg"}).err, ".png or .svg");
}

}  // namespace
}  // namespace gamesum::testing
