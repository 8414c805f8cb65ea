#include "cli/batch/record.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text/csv.hpp"
#include "cli/format/json.hpp"
#include "graph/model/component.hpp"

namespace gamesum::cli {
namespace {

using ParsedJson = nlohmann::ordered_json;

std::string on_one_line(std::string text) {
  std::ranges::replace_if(text, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
  return text;
}

std::string text_cell(const std::string& text) {
  return text.empty() ? "" : csv_field(on_one_line(text));
}

// Empty for null and for a key that is missing; a list or an object stays JSON.
std::string result_cell(const ParsedJson& result, std::string_view column) {
  const std::size_t dot = column.find('.');
  const auto member = result.find(column.substr(0, dot));
  if (member == result.end() || member->is_null()) return "";
  if (dot != std::string_view::npos) return result_cell(*member, column.substr(dot + 1));
  if (member->is_number()) return member->dump();
  return text_cell(member->is_string() ? member->get<std::string>() : member->dump());
}

Json loop_value_json(const std::string& value) {
  const ParsedJson parsed = ParsedJson::parse(value, nullptr, false);
  if (parsed.is_number_unsigned()) return parsed.get<std::uint64_t>();
  if (parsed.is_number_integer()) return parsed.get<std::int64_t>();
  return value;
}

}  // namespace

RecordFormat::RecordFormat(const Jobs& jobs, bool is_csv)
    : is_csv_(is_csv), variables_(jobs.variables()) {
  const std::vector<std::string> names = jobs.command_names();
  for (const Command& command : all_commands()) {
    if (!names.empty() && std::ranges::count(names, command.name) == 0) continue;
    for (const std::string_view column : command.columns) {
      if (std::ranges::count(columns_, column) == 0) columns_.emplace_back(column);
    }
  }
}

std::string RecordFormat::header() const {
  if (!is_csv_) return "";
  std::string header = "job,status";
  for (const std::string& name : variables_) {
    const bool is_taken = name == "job" || name == "status" || name == "error" ||
                          std::ranges::count(columns_, name) > 0;
    header += (is_taken ? ",for." : ",") + name;
  }
  for (const std::string& column : columns_) header += ',' + column;
  return header + ",error\n";
}

std::string RecordFormat::line(const Job& job, const JobResult& result) const {
  return (is_csv_ ? csv_line(job, result) : json_line(job, result)) + '\n';
}

std::string RecordFormat::json_line(const Job& job, const JobResult& result) const {
  Json record = Json::object({{"job", job.text}, {"status", static_cast<int>(result.status)}});
  if (!variables_.empty()) {
    Json values = Json::object();
    for (std::size_t v = 0; v < variables_.size(); ++v) {
      values.set(variables_[v], loop_value_json(job.values[v]));
    }
    record.set("for", values);
  }
  if (result.json.empty()) return record.set("error", result.error).text();
  return record.set("result", Json::verbatim(result.json)).text();
}

std::string RecordFormat::csv_line(const Job& job, const JobResult& result) const {
  std::string line = text_cell(job.text) + ',' + std::to_string(static_cast<int>(result.status));
  for (const std::string& value : job.values) line += ',' + text_cell(value);
  const ParsedJson parsed = result.json.empty() ? ParsedJson() : ParsedJson::parse(result.json);
  for (const std::string& column : columns_) line += ',' + result_cell(parsed, column);
  return line + ',' + text_cell(result.error);
}

std::optional<RecordedJob> RecordFormat::recognise(std::string_view line) const {
  if (is_csv_) {
    std::vector<std::string> cells;
    const bool is_whole = split_fields(line, ",", cells) == Quoting::sound &&
                          cells.size() == variables_.size() + columns_.size() + 3;
    if (!is_whole || !parse_coordinate(cells[1])) return std::nullopt;
    return RecordedJob{text_cell(csv_text(cells[0])), cells[1] != "0"};
  }
  // The result can be long, and is of no interest here.
  const auto top_level_only = [](int depth, ParsedJson::parse_event_t /*event*/,
                                 const ParsedJson& /*value*/) { return depth <= 1; };
  const ParsedJson record = ParsedJson::parse(line, top_level_only, false);
  if (!record.contains("job") || !record.contains("status")) return std::nullopt;
  return RecordedJob{record["job"].dump(), record["status"] != 0};
}

bool RecordFormat::could_start_file(std::string_view text) const {
  const std::string start = is_csv_ ? header() : R"({"job":)";
  return start.starts_with(text.substr(0, start.size()));
}

std::string RecordFormat::key(const Job& job) const {
  return is_csv_ ? text_cell(job.text) : Json(job.text).text();
}

}  // namespace gamesum::cli
