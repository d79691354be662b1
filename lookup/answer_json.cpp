#include "lookup/answer_json.h"

#include "lookup/game_json.h"
#include "lookup/view_rows.h"
#include "notation/names.h"
#include "schema/open.h"

namespace plybase {
namespace {

Json game_json(const GameInfo& game, const Values& start) {
  Json start_json = Json::object();
  set_values(start_json, start);
  Json layers = Json::array();
  for (const LayerInfo& layer : game.layers) {
    layers.push(Json::object().set("pieces", layer.pieces).set("classes", layer.classes));
  }
  return board_json(*game.rules)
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

Json graph_json(const GraphInfo& graph, Oracle& oracle) {
  Json start_json = Json::object();
  set_values(start_json, oracle.values(oracle.rules().start_state(), Detail::all));
  return board_json(oracle.rules())
      .set("layout", layout_name(graph.layout()))
      .set("values", graph.values_name())
      .set("horizon", {})
      .set("book", graph.book)
      .set("classes", graph.classes)
      .set("orientations", graph.positions != 0 ? Json(graph.positions) : Json())
      .set("moves", graph.positions != 0 ? Json(graph.moves) : Json())
      .set("digest", graph.digest)
      .set("rules_digest", fmt::format("{:016x}", graph.rules_digest))
      .set("start", std::move(start_json))
      .set("layers", Json::array());
}

// What is needed to draw the position, beyond its board.
void set_drawing(Json& json, const Game& game, const State& state) {
  const Rules* rules = game.cell_rules();
  if (game.graph_rules() != nullptr) json.set("contents", game.contents_of(state));
  std::vector<std::string> ending;
  for (const int cell : Cells(game.ending_cells(state)))
    ending.push_back(game.look().cells[cell].name);
  if (rules == nullptr) json.set("text", game.text_of(state));
  if (rules != nullptr && rules->geometry().blocked() != 0)
    json.set("blocked", cell_names(rules->geometry(), rules->geometry().blocked()));
  if (rules != nullptr && !rules->definition().empty())
    json.set("width", rules->geometry().width());
  if (!ending.empty()) json.set("ending_line", ending);
}

Json random_estimate_json(const std::optional<RandomEstimate>& estimate) {
  if (!estimate) return {};
  Json json = Json::object();
  const ViewRow fields = estimate_fields(*estimate);
  for (std::size_t i = 0; i < fields.size(); ++i) json.set(estimate_columns()[i], fields[i]);
  return json;
}

}  // namespace

Json position_json(const Game& rules, const State& state) {
  return Json::object()
      .set("game", rules.name())
      .set("board", rules.board_of(state))
      .set("to_move", number(state.to_move));
}

void set_values(Json& object, const Values& values) {
  const ViewRow fields = value_fields(values);
  for (std::size_t i = 0; i < fields.size(); ++i) object.set(value_columns()[i], fields[i]);
  object.set("endless", values.is_endless);
}

Json move_json(const Game& rules, const RatedMove& move, const Dialect& dialect) {
  Json json = Json::object()
                  .set("move", rules.move_name(move.move))
                  .set("action", action_in(dialect, rules, move.move))
                  .set("next_board", rules.board_of(move.next))
                  .set("next_to_move", number(move.next.to_move));
  set_values(json, move.values);
  return json.set("random_estimate", random_estimate_json(move.estimate));
}

Json answer_json(const Game& rules, const Answer& answer, const Dialect& dialect) {
  Json json = position_json(rules, answer.state);
  json.set("status", status_name(answer.status));
  set_drawing(json, rules, answer.state);
  const bool is_solved = answer.values.has_score;
  json.set("source", answer.is_stored ? "database" : is_solved ? "search" : "none");
  set_values(json, answer.values);
  json.set("random_estimate", random_estimate_json(answer.estimate));
  if (!answer.has_moves) return json.set("best", {}).set("best_line", {}).set("moves", {});
  json.set("best", is_solved ? Json(move_names(rules, best_moves(answer.moves))) : Json());
  json.set("best_line",
           is_solved && answer.has_line ? Json(move_names(rules, answer.best_line)) : Json());
  Json moves = Json::array();
  for (const RatedMove& move : answer.moves) {
    Json one = move_json(rules, move, dialect);
    if (rules.graph_rules() != nullptr) {
      const auto [at, from] = rules.look_of(answer.state, move.move);
      one.set("at", spot_json(at)).set("from", from ? spot_json(*from) : Json());
    }
    moves.push(std::move(one));
  }
  return json.set("moves", std::move(moves));
}

Json board_json(const Game& rules) {
  Json json = Json::object()
                  .set("game", rules.name())
                  .set("width", rules.has_rules() ? Json(rules.width()) : Json())
                  .set("height", rules.has_rules() ? Json(rules.height()) : Json())
                  .set("start_board", rules.board_of(rules.start_state()));
  add_game_json(json, rules);
  return json;
}

Json line_json(const Located& located) {
  const Game& rules = *located.game;
  Json steps = Json::array();
  for (State state = located.start; const Move move : located.moves) {
    steps.push(Json::object()
                   .set("board", rules.board_of(state))
                   .set("to_move", number(state.to_move))
                   .set("move", rules.move_name(move)));
    state = rules.play(state, move);
  }
  Json json = board_json(rules)
                  .set("board", rules.board_of(located.state))
                  .set("to_move", number(located.state.to_move))
                  .set("steps", std::move(steps));
  if (rules.status(located.state) != Status::playing)
    json.set("reason", rules.why_no_move(located.state));
  return json;
}

Json info_json(Reader& reader, const ChosenGames& games) {
  Json list = Json::array();
  for (const GameInfo* game : games.tables) {
    const Values start = reader.oracle(game->rules).values(game->rules->start_state(), Detail::all);
    list.push(game_json(*game, start));
  }
  for (const GraphInfo* graph : games.graphs)
    list.push(graph_json(*graph, reader.database().oracle(*graph)));
  Json books = Json::array();
  for (const SharedGame& game : reader.book_games()) books.push(game->name());
  return Json::object()
      .set("format", format_version(reader.database().connection()))
      .set("games", std::move(list))
      .set("shipped_books", std::move(books));
}

}  // namespace plybase
