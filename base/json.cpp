#include "base/json.h"

#include <nlohmann/json.hpp>

namespace plybase {

using Value = nlohmann::ordered_json;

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

std::string Json::line() const {
  return value_->dump(-1, ' ', false, Value::error_handler_t::replace) + '\n';
}

}  // namespace plybase
