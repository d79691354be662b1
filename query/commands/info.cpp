#include "base/text.h"
#include "query/commands/command.h"
#include "query/report/answer_report.h"
#include "query/report/wording.h"
#include "terminal/console.h"

namespace plybase {
namespace {

Json game_json(const GameInfo& game, const Values& start) {
  Json start_json = Json::object();
  set_values(start_json, start);
  Json layers = Json::array();
  for (const LayerInfo& layer : game.layers) {
    layers.push(Json::object().set("pieces", layer.pieces).set("classes", layer.classes));
  }
  return Json::object()
      .set("game", game.rules->name())
      .set("width", game.rules->geometry().width())
      .set("height", game.rules->geometry().height())
      .set("layout", layout_name(game.layout))
      .set("values", game.values_name())
      .set("horizon", game.horizon)
      .set("classes", game.classes())
      .set("orientations", game.orientations())
      .set("digest", game.digest)
      .set("start", std::move(start_json))
      .set("layers", std::move(layers));
}

std::string game_text(const GameInfo& game, const Values& start) {
  std::vector<std::vector<std::string>> rows = {
      {"  layout", fmt::format("{}, {} values{}", layout_name(game.layout), game.values_name(),
                               game.horizon ? fmt::format(", horizon {}", *game.horizon) : "")},
      {"  classes", fmt::format("{} ({})", with_commas(game.classes()),
                                counted(game.orientations(), "orientation"))},
      {"  pieces", fmt::format("{} to {}", game.layers.front().pieces, game.layers.back().pieces)},
      {"  perfect play", verdict(*game.rules, Side::first, start)}};
  if (const auto& random = start.random) {
    rows.push_back({"  random play", fmt::format("the first player wins {}, draws {} and loses {}",
                                                 percent(random->win), percent(random->draw),
                                                 percent(random->loss))});
  }
  rows.push_back({"  digest", game.digest});
  return "\n" + inked(Ink::bold, game.rules->name()) + "\n" + table_text(rows, "ll");
}

int run(const Arguments& arguments, Context& context) {
  context.refuse_positional();
  Database& database = context.database();
  Json games = Json::array();
  std::string text = fmt::format("{}: format {}, {}\n", database.connection().label(),
                                 format_version, counted(database.games().size(), "game"));
  for (const GameInfo* game : context.chosen_games()) {
    const Values start = database.oracle(*game->rules).values(game->rules->start());
    games.push(game_json(*game, start));
    text += game_text(*game, start);
  }
  print(
      arguments.has("json")
          ? Json::object().set("format", int{format_version}).set("games", std::move(games)).line()
          : text);
  return 0;
}

}  // namespace

Command info_command() {
  return {"info",
          "what a database holds",
          {"plybase info [OPTION...]",
           "Lists the games of a database with their sizes, digests and values at the start.",
           {game_option, json_option, db_option},
           {"plybase info", "plybase info --db games.sqlite --json"}},
          run};
}

}  // namespace plybase
