// The formats that give each position a line: CSV and JSON Lines.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "graph/model/coordinates.hpp"
#include "output/export/coordinate_text.hpp"
#include "output/export/writer.hpp"

namespace gamesum {
namespace {

struct LineStyle {
  std::string header;
  std::string before_value;
  std::string_view n;
  std::string_view p;
  std::string_view line_end;
};

class LineWriter final : public Writer {
 public:
  LineWriter(CoordinateText coordinates, Column column, LineStyle style, TextBuffer& out)
      : coordinates_(std::move(coordinates)),
        column_(column),
        style_(std::move(style)),
        out_(out) {}

  void begin(std::uint64_t /*largest*/) override { out_ << style_.header; }

  void row(PositionId position, std::uint64_t value) override {
    out_ << coordinates_.of(position);
    if (column_ == Column::outcome) {
      out_ << style_.before_value << (value == 1 ? style_.p : style_.n);
    } else if (column_ != Column::none) {
      out_ << style_.before_value << value;
    }
    out_ << style_.line_end;
  }

  [[nodiscard]] std::unique_ptr<Writer> helper(TextBuffer& out) const override {
    return std::make_unique<LineWriter>(coordinates_, column_, style_, out);
  }

 private:
  CoordinateText coordinates_;
  Column column_;
  LineStyle style_;
  TextBuffer& out_;
};

std::string name_as_json(std::string_view name) {
  return nlohmann::json(name).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

std::unique_ptr<Writer> csv_writer(const Product& game, Column column, TextBuffer& out) {
  const std::string header =
      fmt::format("{}{}{}\n", csv_header(game), column == Column::none ? "" : ",", name_of(column));
  return std::make_unique<LineWriter>(CoordinateText::csv(game), column,
                                      LineStyle{header, ",", "N", "P", "\n"}, out);
}

std::unique_ptr<Writer> jsonl_writer(const Product& game, Column column, TextBuffer& out) {
  std::vector<std::string> keys;
  for (std::size_t x = 1; x <= coordinate_count(game); ++x) {
    keys.push_back(fmt::format(R"({}"x{}":)", x == 1 ? '{' : ',', x));
  }
  const LineStyle style{"", fmt::format(R"(,"{}":)", name_of(column)), R"("N")", R"("P")", "}\n"};
  return std::make_unique<LineWriter>(CoordinateText(game, std::move(keys), name_as_json), column,
                                      style, out);
}

}  // namespace gamesum
