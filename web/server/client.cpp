#include "web/server/client.h"

#include <set>

#include "base/request_clock.h"
#include "base/text.h"

namespace plybase {

std::string for_client(const Error& error) {
  return error.explained(
      [](std::string_view name, std::string_view value) -> std::optional<std::string> {
        static const std::set<std::string_view> settings = {
            "columns", "count-from", "dialect", "game", "moves", "playouts", "to-move", "values"};
        if (!settings.contains(name)) return std::nullopt;
        return fmt::format("{}={}", replace_all(std::string(name), "-", "_"), value);
      });
}

Notes keeping_in(std::vector<std::string>& notes) {
  return [&notes](const std::string& fact, const Remedy& remedy) {
    notes.push_back(for_client(Error(remedy, "{}", fact)));
  };
}

// A client may close its side of the connection and still read, so quick work is done regardless.
std::function<void()> stop_if_client_leaves(std::function<bool()> has_client_left) {
  using namespace std::chrono_literals;
  return [has_left = std::move(has_client_left),
          next_look = std::chrono::steady_clock::now() + 250ms]() mutable {
    if (std::chrono::steady_clock::now() < next_look) return;
    next_look = std::chrono::steady_clock::now() + 20ms;
    if (has_left()) throw Stopped();
  };
}

}  // namespace plybase
