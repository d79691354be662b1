#include "lookup/game_json.h"

#include <array>

#include "games/rules.h"

namespace plybase {
namespace {

// In the order of their enumerations.
constexpr std::array ground_names = {"paper",  "rack", "felt", "hexagons", "chequers",
                                     "points", "pits", "dots", "heaps"};
constexpr std::array shape_names = {"cell",      "pit", "store", "line_across",
                                    "line_down", "box", "heap"};
constexpr std::array label_place_names = {"above", "left", "below"};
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
    if (cell.shape != Shape::cell)
      json.set("shape", shape_names.at(static_cast<std::size_t>(cell.shape)));
    cells.push(std::move(json));
  }
  Json labels = Json::array();
  for (const LabelLook& label : look.labels) {
    labels.push(Json::object()
                    .set("text", label.text)
                    .set("at", spot_json(label.at))
                    .set("place", label_place_names.at(static_cast<std::size_t>(label.place))));
  }
  Json strokes = Json::array();
  for (const StrokeLook& stroke : look.strokes) {
    strokes.push(Json::object()
                     .set("from", spot_json(stroke.from))
                     .set("to", spot_json(stroke.to))
                     .set("side", stroke.side ? Json(number(*stroke.side)) : Json()));
  }
  return Json::object()
      .set("ground", ground_names.at(static_cast<std::size_t>(look.ground)))
      .set("sides", std::move(sides))
      .set("picks_column", look.picks_column)
      .set("columns", look.columns)
      .set("rows", look.rows)
      .set("cells", std::move(cells))
      .set("labels", std::move(labels))
      .set("strokes", std::move(strokes))
      .set("size", spot_json(look.size))
      .set("shows_ages", look.shows_ages);
}

}  // namespace

Json spot_json(Spot spot) {
  return std::vector{spot.x, spot.y};
}

void add_game_json(Json& json, const Game& rules) {
  json.set("title", rules.title())
      .set("description", rules.description())
      .set("max_score", rules.max_score())
      .set("actions", rules.actions())
      .set("has_cycles", rules.has_cycles())
      .set("has_passes", rules.has_passes())
      .set("only_places", rules.cell_rules() != nullptr)
      .set("look", look_json(rules.look()));
  if (!rules.definition().empty()) json.set("rules", Json::parsed(rules.definition()));
}

}  // namespace plybase
