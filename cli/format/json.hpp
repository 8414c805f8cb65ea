#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace gamesum::cli {

// A JSON value that is only ever written. It is held as its text, so a list of a million integers
// costs a few bytes each, and keys keep the order in which they were set.
class Json {
 public:
  Json() = default;  // null
  Json(std::nullptr_t) {}
  Json(bool truth) : text_(truth ? "true" : "false") {}
  Json(std::integral auto integer) : text_(std::to_string(integer)) {}
  Json(double real);
  Json(std::string_view string);
  Json(const std::string& string) : Json(std::string_view(string)) {}
  Json(const char* string) : Json(std::string_view(string)) {}

  template <class Value>
  Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}

  template <class... Kinds>
  Json(const std::variant<Kinds...>& value)
      : Json(std::visit([](const auto& held) { return Json(held); }, value)) {}

  template <class Value>
  Json(const std::vector<Value>& values) : Json(array(values, std::identity())) {}

  [[nodiscard]] static Json array(const auto& items, auto json_of) {
    Json json = verbatim("[]");
    for (const auto& item : items) json.append("", json_of(item));
    return json;
  }

  // `text` must be JSON already.
  [[nodiscard]] static Json verbatim(std::string text);
  [[nodiscard]] static Json object(
      std::initializer_list<std::pair<std::string_view, Json>> members = {});

  // Each key is to be set once.
  Json& set(std::string_view key, const Json& value);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void append(std::string_view prefix, const Json& value);

  std::string text_ = "null";
};

}  // namespace gamesum::cli
