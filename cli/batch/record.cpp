#include "cli/batch/record.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "base/text/csv.hpp"
#include "cli/batch/job_files.hpp"
#include "cli/format/json.hpp"
#include "gamesum/error.hpp"
#include "graph/model/component.hpp"

namespace gamesum::cli {
namespace {

using ParsedJson = nlohmann::ordered_json;

std::string text_cell(std::string text) {
  std::ranges::replace_if(text, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
  return text.empty() ? "" : csv_field(text);
}

std::array<std::uint64_t, 2> key_of(std::string_view job_as_written) {
  const XXH128_hash_t hash = XXH3_128bits(job_as_written.data(), job_as_written.size());
  return {hash.high64, hash.low64};
}

// Empty for null and for a key that is missing; a list or an object stays JSON.
std::string result_cell(const ParsedJson& result, std::string_view column) {
  const std::size_t dot = column.find('.');
  const auto member = result.find(column.substr(0, dot));
  if (member == result.end() || member->is_null()) return "";
  if (dot != std::string_view::npos && !member->is_array()) {
    return result_cell(*member, column.substr(dot + 1));
  }
  if (member->is_number()) return member->dump();
  return text_cell(member->is_string() ? member->get<std::string>() : member->dump());
}

Json loop_value_json(const std::string& value) {
  const ParsedJson parsed = ParsedJson::parse(value, nullptr, false);
  if (parsed.is_number_unsigned()) return parsed.get<std::uint64_t>();
  if (parsed.is_number_integer()) return parsed.get<std::int64_t>();
  return value;
}

std::string digest_text(std::uint64_t digest) {
  return digest == 0 ? "" : fmt::format("x{:016x}", digest);  // a spreadsheet leaves it as text
}

std::uint64_t digest_in(std::string_view text) {
  std::uint64_t digest = 0;
  if (!text.empty()) std::from_chars(text.data() + 1, text.data() + text.size(), digest, 16);
  return digest;
}

}  // namespace

RecordFormat::RecordFormat(const Jobs& jobs, bool is_csv, std::span<const std::string> key_lists)
    : jobs_(jobs),
      is_csv_(is_csv),
      keys_(chosen_columns(columns_of(jobs.commands), key_lists)),
      layout_{keys_.empty() ? columns_of(jobs.commands) : keys_},
      earlier_layouts_{layout_, {layout_.columns, true}} {
  if (keys_.empty()) earlier_layouts_.push_back({columns_of(jobs.commands, false)});
}

void RecordFormat::make_room_for_inputs() {
  constexpr std::uint64_t most_jobs_looked_at = 100'000;
  const std::uint64_t jobs = is_csv_ ? std::min(jobs_.size, most_jobs_looked_at) : 0;
  for (std::uint64_t job = 0; job < jobs && !layout_.has_inputs; ++job) {
    layout_.has_inputs = !files_read(jobs_.at(job)).empty();
  }
}

bool RecordFormat::adopt_header(std::string_view line) {
  const auto same = std::ranges::find(earlier_layouts_, std::string(line) + '\n',
                                      [&](const Layout& layout) { return header_of(layout); });
  if (same != earlier_layouts_.end()) layout_ = *same;
  return same != earlier_layouts_.end();
}

std::string RecordFormat::header_of(const Layout& layout) const {
  std::string header = "job,status";
  for (const std::string& name : jobs_.variables) {
    const bool is_taken = name == "job" || name == "status" || name == "error" ||
                          (name == "inputs" && layout.has_inputs) ||
                          std::ranges::count(layout.columns, name) > 0;
    header += (is_taken ? ",for." : ",") + name;
  }
  for (const std::string& column : layout.columns) header += ',' + column;
  return header + (layout.has_inputs ? ",error,inputs\n" : ",error\n");
}

std::string RecordFormat::json_line(const Job& job, const JobResult& result) const {
  Json record = Json::object({{"job", job.text}, {"status", static_cast<int>(result.status)}});
  if (!jobs_.variables.empty()) {
    Json values = Json::object();
    for (std::size_t v = 0; v < jobs_.variables.size(); ++v) {
      values.set(jobs_.variables[v], loop_value_json(job.values[v]));
    }
    record.set("for", values);
  }
  if (result.inputs != 0) record.set("inputs", digest_text(result.inputs));
  if (!keys_.empty()) record.set("keys", keys_);
  if (result.json.empty()) return record.set("error", result.error).text();
  return record.set("result", Json::verbatim(result.json)).text();
}

std::string RecordFormat::csv_line(const Job& job, const JobResult& result) const {
  std::string line = text_cell(job.text) + ',' + std::to_string(static_cast<int>(result.status));
  for (const std::string& value : job.values) line += ',' + text_cell(value);
  const ParsedJson parsed = result.json.empty() ? ParsedJson() : ParsedJson::parse(result.json);
  for (const std::string& column : layout_.columns) line += ',' + result_cell(parsed, column);
  line += ',' + text_cell(result.error);
  return layout_.has_inputs ? line + ',' + digest_text(result.inputs) : line;
}

std::optional<RecordedJob> RecordFormat::recognise(std::string_view line) const {
  if (is_csv_) {
    std::vector<std::string> cells;
    const bool is_whole = split_fields(line, ",", cells) == Quoting::sound &&
                          cells.size() == jobs_.variables.size() + layout_.columns.size() +
                                              (layout_.has_inputs ? 4 : 3);
    if (!is_whole || !parse_coordinate(cells[1])) return std::nullopt;
    return RecordedJob{.key = key_of(text_cell(csv_text(cells[0]))),
                       .inputs = layout_.has_inputs ? digest_in(cells.back()) : 0,
                       .failed = cells[1] != "0"};
  }
  // The result can be long, and is of no interest here.
  const auto without_result = [](int /*depth*/, ParsedJson::parse_event_t event,
                                 const ParsedJson& value) {
    return event != ParsedJson::parse_event_t::key || value != "result";
  };
  ParsedJson record = ParsedJson::parse(line, without_result, false);
  if (!record.contains("job") || !record.contains("status")) return std::nullopt;
  if (record.value("version", ParsedJson(1)) != 1) throw BadInput("only version 1 is known");
  if (record.contains("keys") && record["keys"] != keys_) {
    throw BadInput("this result was kept with other --keys");
  }
  return RecordedJob{
      .key = key_of(record["job"].dump()),
      .inputs = record["inputs"].is_string() ? digest_in(record["inputs"].get<std::string>()) : 0,
      .failed = record["status"] != 0};
}

bool RecordFormat::could_start_file(std::string_view text) const {
  const auto fits = [&](std::string_view start) {
    return start.starts_with(text.substr(0, start.size()));
  };
  if (!is_csv_) return fits(R"({"job":)");
  return std::ranges::any_of(earlier_layouts_,
                             [&](const Layout& layout) { return fits(header_of(layout)); });
}

std::array<std::uint64_t, 2> RecordFormat::key(const Job& job) const {
  return key_of(is_csv_ ? text_cell(job.text) : Json(job.text).text());
}

}  // namespace gamesum::cli
