#include "query/commands/command.h"

#include <unistd.h>

#include "commands/commands.h"
#include "query/drawing/canvas.h"

namespace plybase {

void print(Request& request, std::string_view text) {
  static const bool is_terminal = isatty(STDOUT_FILENO) != 0;
  if (is_terminal) request.progress().finish();
  print(text);
}

int print_json(Request& request) {
  write_json(request, [&](std::string_view text) { print(request, text); });
  return 0;
}

RequestClock::Watch showing_solves(Request& request) {
  return RequestClock::Watch([&request] {
    const double seconds = RequestClock::current().spent();
    if (seconds > 0.5)
      request.progress().update({fmt::format("solving, {:.0f} s so far", seconds)});
  });
}

std::optional<std::string> picture_name(const Request& request) {
  auto name = request.options().text("output");
  if (name) check_picture_name(*name);
  return name;
}

}  // namespace plybase
