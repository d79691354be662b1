#include "lookup/answer_json.h"

#include "lookup/view_rows.h"
#include "notation/names.h"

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
      .set("book", game.book_placements())
      .set("classes", game.classes())
      .set("orientations", game.orientations())
      .set("digest", game.digest)
      .set("start", std::move(start_json))
      .set("layers", std::move(layers));
}

}  // namespace

Json position_json(const Rules& rules, const State& state) {
  return Json::object()
      .set("game", rules.name())
      .set("board", board_digits(rules.geometry(), state))
      .set("to_move", number(state.to_move));
}

Json with_rules(const Rules& rules, Json game) {
  if (!rules.description().empty()) game.set("rules", Json::parsed(rules.description()));
  return game;
}

void set_values(Json& object, const Values& values) {
  const ViewRow fields = value_fields(values);
  for (std::size_t i = 0; i < fields.size(); ++i) object.set(value_columns()[i], fields[i]);
}

Json answer_json(const Rules& rules, const Answer& answer, const Dialect& dialect) {
  const Geometry& board = rules.geometry();
  Json json = position_json(rules, answer.state);
  json.set("status", status_name(answer.status));
  if (board.blocked() != 0) json.set("blocked", cell_names(board, board.blocked()));
  if (!rules.description().empty()) json.set("width", board.width());
  if (const Bits line = rules.completed_lines(answer.state.position); line != 0)
    json.set("ending_line", cell_names(board, line));
  json.set("source", answer.is_stored ? "database" : "search");
  set_values(json, answer.values);
  if (!answer.has_moves) return json.set("best", {}).set("best_line", {}).set("moves", {});
  json.set("best", move_names(board, best_moves(answer.moves)));
  json.set("best_line", move_names(board, answer.best_line));
  Json moves = Json::array();
  for (const RatedMove& move : answer.moves) {
    Json entry = Json::object()
                     .set("move", move_name(board, move.move))
                     .set("action", action_in(dialect, rules, move.move))
                     .set("next_board", board_digits(board, move.next));
    set_values(entry, move.values);
    moves.push(std::move(entry));
  }
  return json.set("moves", std::move(moves));
}

Json info_json(Reader& reader, const std::vector<const GameInfo*>& games) {
  Json list = Json::array();
  for (const GameInfo* game : games) {
    const Values start = reader.oracle(game->rules).values(game->rules->start());
    list.push(with_rules(*game->rules, game_json(*game, start)));
  }
  Json books = Json::array();
  for (const SharedRules& game : reader.book_games()) books.push(game->name());
  return Json::object()
      .set("format", int{format_version})
      .set("games", std::move(list))
      .set("shipped_books", std::move(books));
}

}  // namespace plybase
