#include "base/errors.h"

#include "base/text.h"

namespace plybase {

std::optional<std::string> worded(const Remedy& remedy, const SettingWriter& write) {
  std::string text;
  bool is_setting = false;
  for (const std::string& part : split(remedy.text, '`')) {
    const std::string_view name = std::string_view(part).substr(0, part.find(' '));
    const auto written =
        is_setting ? write(name, trim(std::string_view(part).substr(name.size()))) : part;
    if (!written) return std::nullopt;
    text += *written;
    is_setting = !is_setting;
  }
  return text;
}

std::string Error::explained(const SettingWriter& write) const {
  std::string text = cause_;
  for (const Remedy& remedy : remedies_) {
    if (const std::string advice = worded(remedy, write).value_or(""); !advice.empty())
      text += "; " + advice;
  }
  return text;
}

void throw_internal_error(const char* broken_promise) {
  throw InternalError("internal error: {}; please report it", broken_promise);
}

}  // namespace plybase
