#include "base/text.h"
#include "query/commands/command.h"
#include "query/report/wording.h"

namespace plybase {

int run_games(Request& request) {
  if (request.options().is_on("json")) return print_json(request);
  if (request.options().has("game")) {
    const SharedGame game = request.game();
    print(game_heading(game->name(), game->title(), game->description()));
    return 0;
  }
  std::vector<std::string> families;
  for (const GameFamily& family : game_families())
    families.push_back(game_heading(family.names, family.title, family.description));
  print(join(families, "\n"));
  return 0;
}

std::string game_heading(const std::string& names, const std::string& title,
                         const std::string& rules) {
  return inked(Ink::bold, names) + (title == names ? "" : ": " + title) + "\n" +
         wrapped(join(printable_lines(rules), "\n"), "  ", 80);
}

}  // namespace plybase
