#include "cli/format/json.hpp"

#include <nlohmann/json.hpp>

namespace gamesum::cli {

Json::Json(double real) : text_(nlohmann::json(real).dump()) {}

Json::Json(std::string_view string)
    : text_(nlohmann::json(string).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
}

Json Json::verbatim(std::string text) {
  Json json;
  json.text_ = std::move(text);
  return json;
}

Json Json::object(std::initializer_list<std::pair<std::string_view, Json>> members) {
  Json json = verbatim("{}");
  for (const auto& [key, value] : members) json.set(key, value);
  return json;
}

Json& Json::set(std::string_view key, const Json& value) {
  append(Json(key).text_ + ':', value);
  return *this;
}

void Json::append(std::string_view prefix, const Json& value) {
  const char bracket = text_.back();
  text_.pop_back();
  if (text_.size() > 1) text_ += ',';
  text_.append(prefix).append(value.text_) += bracket;
}

}  // namespace gamesum::cli
