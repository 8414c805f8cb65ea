#include <filesystem>
#include <optional>

#include "base/files/output_file.hpp"
#include "base/text/spelling.hpp"
#include "cli/input/shared_flags.hpp"
#include "cli/input/source.hpp"
#include "graph/model/coordinates.hpp"
#include "graph/notation/notation.hpp"
#include "lab/theory/grundy.hpp"
#include "output/plot/charts.hpp"

namespace gamesum::cli {
namespace {

// A single heap is drawn as its Grundy sequence, unless the flags ask for something else.
std::optional<plot::Chart> chart_of_one_heap(const Arguments& arguments, Context& context) {
  if (is_table_file(arguments.operand()) || arguments.has("--slice") ||
      arguments.value("--value").value_or("grundy") != "grundy") {
    return std::nullopt;
  }
  const std::vector<ParsedTerm> terms = parse_terms(arguments.operand());
  if (!is_one_heap(terms)) return std::nullopt;
  const Play play = play_of(arguments);
  const Resources resources = context.resources();
  context.begin_stage("finding Grundy values");
  const GrundyAnswer answer = find_grundy(terms, play, resources);
  return plot::sequence_chart(notation_of(terms), play, *answer.sequence, terms[0].heap->size,
                              resources);
}

plot::Picture picture_asked_for(const Arguments& arguments, Context& context) {
  if (const auto chart = chart_of_one_heap(arguments, context)) return draw(*chart);
  const Measure measure = measure_of(arguments).value_or(Measure::outcome);
  const Source source(arguments, context, measure);
  notice_unreached(source.game(), false, source.resources());
  const plot::View view(source.game(), arguments.values("--slice"), source.resources());
  return draw(measure == Measure::outcome ? p_position_chart(view, source.delivery())
                                          : value_chart(view, measure, source.delivery()));
}

plot::Format picture_format(const std::filesystem::path& path) {
  const std::string ending = folded_name(path.extension().native());
  if (ending == ".png") return plot::Format::png;
  if (ending == ".svg") return plot::Format::svg;
  if (ending == ".pdf") return plot::Format::pdf;
  throw BadInput(
      "plot needs a file to write whose name ends in .pdf, .png or .svg, as in -o game.png");
}

Status run_plot(const Arguments& arguments, Context& context) {
  const std::string path = arguments.value("--output").value_or("");
  const plot::Format format = picture_format(path);
  plot::load_cairo();
  OutputFile file(path);
  const plot::Picture picture = picture_asked_for(arguments, context);
  // Cairo with its fonts, and the picture in Cairo's form and as the file's bytes.
  const double bytes_per_pixel = format == plot::Format::svg ? 10 : 5;
  context.resources().require(2e6 + bytes_per_pixel * picture.width * picture.height,
                              "drawing the picture");
  file.write(bytes_of(picture, format));
  file.commit();
  context.notice(fmt::format("wrote {}, {} by {} {}", path, picture.width, picture.height,
                             format == plot::Format::pdf ? "points" : "pixels"));
  return Status::done;
}

}  // namespace

Command plot_command() {
  return {
      .name = "plot",
      .summary = "Draw P-positions, values or a heap's Grundy sequence",
      .details =
          "The first two coordinates that --slice leaves free are the axes. Any others are held "
          "at 0, a name at its start and the pass unused. A single heap is drawn as its Grundy "
          "sequence. Large tables are shown as density.",
      .examples = {{"plot 'wythoff(100,100)' -o wythoff.png", "The P-positions"},
                   {"plot '3*nim(127)' --pass --slice x3=9 --value grundy -o nim.svg",
                    "Values on one plane"},
                   {"plot 'grundys_game(5000)' -o sequence.png", "A heap's Grundy sequence"}},
      .operands = {game_or_table_operand()},
      .flags = {{"--output", "FILE", "The picture to write: a .png, .svg or .pdf file", 'o'},
                value_flag("What the colours show (default: outcome)"),
                {.name = "--slice",
                 .value = "xK=V",
                 .help = "Hold a coordinate fixed, as in x3=5 or x3=5,x4=0. May be repeated",
                 .repeats = true}},
      .shared_flags = game_flags(),
      .has_json = false,
      .run = run_plot};
}

}  // namespace gamesum::cli
