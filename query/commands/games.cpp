#include "base/text.h"
#include "query/commands/command.h"
#include "query/report/wording.h"

namespace plybase {
namespace {

int run_games(Request& request) {
  if (request.options().is_on("json")) return print_json(request);
  if (request.options().has("game")) {
    const SharedRules game = request.game();
    print(game_heading(game->name(), game->title(), game->description()));
    return 0;
  }
  std::vector<std::string> families;
  for (const GameFamily& family : game_families())
    families.push_back(game_heading(family.names, family.title, family.description));
  print(join(families, "\n"));
  return 0;
}

}  // namespace

std::string game_heading(const std::string& names, const std::string& title,
                         const std::string& rules) {
  constexpr std::size_t width = 80;
  std::string text = inked(Ink::bold, names) + (title == names ? "" : ": " + title) + "\n";
  std::string line = " ";
  for (const std::string& word : words_of(rules)) {
    if (line.size() + word.size() >= width) text += std::exchange(line, " ") + "\n";
    line += " " + word;
  }
  return text + line + "\n";
}

Command games_command() {
  return {"games",
          "the games that it knows, with their rules",
          {"plybase games [OPTION...]",
           "Lists each family of games with its names and its rules, or with --game that one game.",
           {"plybase games", "plybase games --game othello-6x6+misere"}},
          run_games};
}

}  // namespace plybase
