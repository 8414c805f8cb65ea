#include <cairo.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <pugixml.hpp>
#include <string>
#include <vector>

#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

constexpr std::uint32_t red_of_p = 0xd63830;
constexpr std::uint32_t blank_pixel = 0xffffff;
constexpr int top_of_cells = 104;

// The PNG that `plot` writes with these arguments.
class Plotted {
 public:
  explicit Plotted(Words words) {
    const Folder folder;
    words.insert(words.begin(), {"plot", "-o", folder / "p.png"});
    const Finished plot = run(words);
    EXPECT_EQ(plot.status, 0) << plot;
    cairo_surface_t* const image = cairo_image_surface_create_from_png((folder / "p.png").c_str());
    const auto* const first = reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(image));
    width_ = cairo_image_surface_get_width(image);
    pixels_.assign(first, first + width_ * cairo_image_surface_get_height(image));
    cairo_surface_destroy(image);
    for (std::uint32_t& pixel : pixels_) pixel &= blank_pixel;
  }

  // One letter for each cell of a small game.
  [[nodiscard]] std::string cells(int columns, int rows) const {
    constexpr int cell = 40;
    int left = 0;
    while (at(left, top_of_cells - 4) == blank_pixel) ++left;
    std::string text;
    for (int y = top_of_cells + cell / 2; y < top_of_cells + rows * cell; y += cell) {
      for (int x = 0; x < columns; ++x)
        text += at(left + x * cell + cell / 2, y) == red_of_p ? 'P' : '.';
      text += '/';
    }
    return text;
  }

  [[nodiscard]] bool has_p_above_the_legend() const {
    return std::count(pixels_.begin(), pixels_.end() - 100 * width_, red_of_p) > 0;
  }

  [[nodiscard]] bool has_a_title() const {
    return std::count(pixels_.begin(), pixels_.begin() + 45 * width_, blank_pixel) < 45 * width_;
  }

 private:
  [[nodiscard]] std::uint32_t at(int x, int y) const { return pixels_.at(y * width_ + x); }

  std::ptrdiff_t width_ = 0;
  std::vector<std::uint32_t> pixels_;
};

TEST(PlotCommand, DrawsThePPositionsOfASlice) {
  const Folder folder;
  const auto plotted = [](const Words& words, int columns, int rows) {
    return Plotted(words).cells(columns, rows);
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

TEST(PlotCommand, GivesPOneColour) {
  EXPECT_EQ(Plotted({"2*nim(2)", "--value", "grundy"}).cells(3, 3), "..P/.P./P../");
  for (const char* game : {"kayles(50)", "subtract(5000,{1,2})", "wythoff(999,999)"}) {
    EXPECT_TRUE(Plotted({game}).has_p_above_the_legend()) << game;
  }
  EXPECT_PRED2(contains, run({"export", "nim(1)", "--format", "dot"}).out, "#d63830");
}

TEST(PlotCommand, WritesAPdfWithItsFont) {
  const Folder folder;
  const Finished plot = run({"plot", "wythoff(9,9)", "-o", folder / "p.PDF"});
  EXPECT_PRED2(contains, plot.err, " points");
  const std::string pdf = folder.read("p.PDF");
  EXPECT_TRUE(pdf.starts_with("%PDF-") && pdf.ends_with("%%EOF\n") && contains(pdf, "/Length1"));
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

TEST(PlotCommand, DrawsNamesOfAnyBytes) {
  const Folder folder;
  const std::string graph =
      folder.write("caf\xE9\x02.dot",
                   "digraph { \"\u77F3\" -> \"a\uFFFF\uFDD0\" -> " + std::string(5000, 'w') + " }");
  const std::string game = "nim(2)+graph(\"" + graph + "\")";
  const std::string labels = labels_of_plot({game});
  for (const char* label : {"caf\u00E9 .dot", "\u77F3|a  |", "ww...|"}) {
    EXPECT_PRED2(contains, labels, label);
  }
  EXPECT_TRUE(Plotted({game}).has_a_title());
  EXPECT_EQ(run({"plot", game, "-o", folder / "p.pdf"}).status, 0);
}

TEST(PlotCommand, SaysBeforeSolvingThatCairoIsMissing) {
  const Folder folder;
  folder.write("libcairo.so.2", "");
  for (const std::string command :
       {"plot '3*nim(99999)' -o p.png", "bench '3*nim(99999)' -o out"}) {
    const Finished refused = shell("LD_LIBRARY_PATH=. gamesum " + command, folder.path());
    EXPECT_EQ(refused.status, 2) << refused;
    EXPECT_PRED2(contains, refused.err, "pictures need the Cairo library");
  }
  EXPECT_EQ(folder.names(), Words{"libcairo.so.2"});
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
