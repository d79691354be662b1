#include "lookup/game_json.h"

#include <array>

#include "games/rules.h"

namespace plybase {
namespace {

// In the order of their enumerations.
constexpr std::array ground_names = {"paper", "rack", "felt"};
constexpr std::array piece_names = {"ring", "cross", "black_disc", "white_disc"};

Json look_json(const Look& look) {
  Json sides = Json::array();
  for (const SideLook& side : look.sides) {
    sides.push(Json::object()
                   .set("name", side.name)
                   .set("mark", side.mark == 0 ? "" : std::string{side.mark})
                   .set("piece", piece_names.at(static_cast<std::size_t>(side.piece))));
  }
  Json cells = Json::array();
  for (const CellLook& cell : look.cells) {
    Json json = Json::object().set("name", cell.name).set("x", cell.x).set("y", cell.y);
    if (cell.is_blocked) json.set("blocked", true);
    cells.push(std::move(json));
  }
  return Json::object()
      .set("ground", ground_names.at(static_cast<std::size_t>(look.ground)))
      .set("sides", std::move(sides))
      .set("picks_column", look.picks_column)
      .set("columns", look.columns)
      .set("rows", look.rows)
      .set("cells", std::move(cells));
}

}  // namespace

void add_game_json(Json& json, const Game& rules) {
  json.set("title", rules.title())
      .set("description", rules.description())
      .set("max_score", rules.max_score())
      .set("actions", rules.actions())
      .set("has_cycles", rules.has_cycles())
      .set("has_passes", rules.has_passes())
      .set("look", look_json(rules.look()));
  if (const Rules* cells = rules.cell_rules(); cells != nullptr && !cells->definition().empty())
    json.set("rules", Json::parsed(cells->definition()));
}

}  // namespace plybase
