#include "base/json.h"

#include <nlohmann/json.hpp>

#include "base/errors.h"

namespace plybase {
namespace {

using Value = nlohmann::ordered_json;

std::string plain_text(const Value& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

}  // namespace

Json::Json() : value_(std::make_unique<Value>()) {}
Json::Json(bool value) : value_(std::make_unique<Value>(value)) {}
Json::Json(int value) : value_(std::make_unique<Value>(value)) {}
Json::Json(std::uint64_t value) : value_(std::make_unique<Value>(value)) {}
Json::Json(double value) : value_(std::make_unique<Value>(value)) {}
Json::Json(std::string_view value) : value_(std::make_unique<Value>(std::string(value))) {}
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json Json::object() {
  Json json;
  *json.value_ = Value::object();
  // Growing would copy the values, since their keys are constant.
  json.value_->get_ref<Value::object_t&>().reserve(16);
  return json;
}

Json Json::parsed(std::string_view text) {
  Json json;
  *json.value_ = Value::parse(text);
  return json;
}

std::vector<std::pair<std::string, std::string>> Json::members_of(std::string_view text) {
  // Writing a value out again would run out of stack.
  const auto refuse_depth = [](int depth, Value::parse_event_t /*event*/, Value& /*value*/) {
    return depth <= 32 ? true : throw InputError("the request is nested more than 32 levels deep");
  };
  const Value object = Value::parse(text, refuse_depth, false);
  if (!object.is_object()) throw InputError("the request is not a JSON object in UTF-8");
  std::vector<std::pair<std::string, std::string>> members;
  for (const auto& [key, value] : object.items()) {
    if (!value.is_null()) members.emplace_back(key, plain_text(value));
  }
  return members;
}

Json Json::array() {
  Json json;
  *json.value_ = Value::array();
  return json;
}

Json&& Json::set(std::string_view key, Json value) {
  (*value_)[std::string(key)] = std::move(*value.value_);
  return std::move(*this);
}

void Json::push(Json value) {
  value_->push_back(std::move(*value.value_));
}

std::string Json::text_at(const std::string& key) const {
  return plain_text(value_->at(key));
}

std::string Json::line() const {
  return value_->dump(-1, ' ', false, Value::error_handler_t::replace) + '\n';
}

}  // namespace plybase
