// Rectangles that follow each other in one colour share a path, which keeps the file small.
#include <fmt/format.h>

#include <array>

#include "base/text/encoding.hpp"
#include "output/plot/picture.hpp"

namespace gamesum::plot {
namespace {

std::string css_colour(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

// XML has no way at all to write a control character.
std::string xml_text(const std::string& text) {
  std::string escaped;
  for (const char letter : is_utf8(text) ? text : from_windows_1252(text)) {
    if (letter == '<' || letter == '>' || letter == '&') {
      escaped += letter == '&' ? "&amp;" : fmt::format("&{}t;", letter == '<' ? 'l' : 'g');
    } else {
      escaped += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
  }
  return escaped;
}

}  // namespace

std::string svg_of(const Picture& picture) {
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">)"
      "\n"
      R"(<g shape-rendering="crispEdges"><path fill="#ffffff" d="M0 0h{0}v{1}H0z)",
      picture.width, picture.height);
  Colour current{255, 255, 255};
  for (const auto& [x, y, width, height, colour] : picture.rectangles) {
    if (colour != current) svg += fmt::format("\"/>\n<path fill=\"{}\" d=\"", css_colour(colour));
    current = colour;
    svg += fmt::format("\nM{} {}h{}v{}H{}z", x, y, width, height, x);
  }
  svg += "\"/></g>\n<g font-family=\"Helvetica, Arial, sans-serif\">\n";
  for (const Label& label : picture.labels) {
    constexpr std::array anchors{"start", "middle", "end"};
    svg +=
        fmt::format(R"(<text x="{}" y="{}" font-size="{}" text-anchor="{}" fill="{}">{}</text>)",
                    label.x, label.baseline, label.size, anchors.at(static_cast<int>(label.anchor)),
                    css_colour(label.colour), xml_text(label.text));
    svg += '\n';
  }
  return svg + "</g>\n</svg>\n";
}

}  // namespace gamesum::plot
