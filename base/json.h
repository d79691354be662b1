// Building JSON output, with nlohmann/json kept out of the headers.
#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace plybase {

// Any JSON value converts to it, so that `Json::object().set("a", 1).set("b", "text")` works.
class Json {
 public:
  Json();
  Json(std::monostate /*null*/) : Json() {}
  Json(bool value);
  Json(int value);
  Json(std::uint64_t value);
  Json(double value);
  Json(std::string_view value);
  Json(const std::string& value) : Json(std::string_view(value)) {}
  Json(const char* value) : Json(std::string_view(value)) {}
  template <class Value>
  Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}
  template <class... Kinds>
  Json(const std::variant<Kinds...>& value)
      : Json(std::visit([](const auto& held) { return Json(held); }, value)) {}
  template <class Item>
  Json(const std::vector<Item>& items) : Json(array()) {
    for (const Item& item : items) push(item);
  }
  Json(Json&& other) noexcept;
  Json& operator=(Json&& other) noexcept;
  ~Json();

  static Json object();
  static Json array();
  // Of text that is known to be JSON.
  static Json parsed(std::string_view text);

  // Of a user's object: each key with its string, or with any other value's text. It leaves out
  // nulls. Throws InputError.
  static std::vector<std::pair<std::string, std::string>> members_of(std::string_view text);

  // Keys keep their order.
  Json&& set(std::string_view key, Json value);
  void push(Json value);
  // A member's string, or any other value's text.
  std::string text_at(const std::string& key) const;
  // On one line, with a newline.
  std::string line() const;

 private:
  std::unique_ptr<nlohmann::ordered_json> value_;
};

}  // namespace plybase
