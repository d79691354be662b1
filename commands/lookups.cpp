#include "commands/commands.h"

#include <algorithm>

namespace plybase {
namespace {

Json families_json() {
  Json families = Json::array();
  for (const GameFamily& family : game_families()) {
    families.push(Json::object()
                      .set("names", family.names)
                      .set("title", family.title)
                      .set("description", family.description)
                      .set("example", family.example)
                      .set("sizes", family.sizes)
                      .set("opening", family.opening));
  }
  return families;
}

}  // namespace

Answer show(Request& request, const Located& position) {
  // The rules alone must not wait for a book, which may have to be fetched.
  const bool needs_no_file = request.scope().detail == Detail::none &&
                             request.scope().playouts.count == 0 && position.game->has_rules();
  return answer(needs_no_file ? request.reader().unstored_oracle(position.game)
                              : request.oracle(position.game),
                position.state, request.scope());
}

RatedMove choose(Request& request, const Located& position) {
  const Game& rules = *position.game;
  const State& state = position.state;
  const Status status = rules.status(state);
  if (status == Status::over) throw InputError("the game is over, so there is no move to choose");
  Oracle& oracle = request.oracle(position.game);
  AnswerScope scope = request.scope();
  const std::uint64_t seed = scope.playouts.seed;
  bool is_exact = false;
  const auto exact_oracle = [&]() -> Oracle& {
    is_exact = true;
    return oracle;
  };
  const auto player = request.player(
      {"player", request.options().text("player").value(), rules, exact_oracle, seed});
  // The same seed must not give the same draw at every move of a game.
  std::mt19937_64 random(seed_of(Position{seed_of(state.position), seed}));
  const Move move = status == Status::pass ? pass_move : player->decide({state}).draw(random);
  const State next = rules.play(state, move);
  scope.with_moves = false;
  if (!request.effort().values && !is_exact && !oracle.is_quick(next)) scope.detail = Detail::none;
  if (scope.detail == Detail::all && !oracle.seeks_random_values(state))
    scope.detail = Detail::minimax;
  const Answer reply = rate(oracle, next, scope);
  const int view = view_sign(state.to_move, next.to_move);
  return {move, next, reply.values.before(move, view),
          reply.estimate ? std::optional(reply.estimate->before_move(view)) : std::nullopt};
}

Json games_json(Request& request) {
  if (request.options().has("game")) return board_json(*request.game());
  return Json::object().set("families", families_json());
}

std::vector<std::string> stored_game_names(Request& request) {
  std::vector<std::string> names;
  for (const SharedRules& game : request.reader().stored_games()) names.push_back(game->name());
  if (Database* database = request.reader().database_if_any()) {
    for (const GraphInfo& graph : database->graphs()) names.push_back(graph.name);
  }
  for (const SharedGame& game : request.reader().book_games()) {
    if (std::ranges::count(names, game->name()) == 0) names.push_back(game->name());
  }
  return names;
}

Json stored_games_json(Request& request) {
  const auto named = request.options().text("game");
  Json list = Json::array();
  for (const std::string& name : named ? std::vector{*named} : stored_game_names(request)) {
    const SharedGame game = request.reader().game(name);
    Oracle* oracle = request.reader().stored_oracle(*game);
    if (const GraphInfo* graph = oracle != nullptr ? oracle->stored_graph() : nullptr) {
      list.push(board_json(*game)
                    .set("layout", layout_name(graph->layout()))
                    .set("values", graph->values_name())
                    .set("horizon", {})
                    .set("book", graph->book));
      continue;
    }
    const GameInfo* stored = oracle == nullptr ? nullptr : oracle->of_cells()->stored_game();
    list.push(board_json(*game)
                  .set("layout", stored != nullptr ? Json(layout_name(stored->layout)) : Json())
                  .set("values", stored != nullptr ? Json(stored->values_name()) : Json())
                  .set("horizon", stored != nullptr ? Json(stored->horizon) : Json())
                  .set("book", stored != nullptr ? Json(stored->book_placements()) : Json()));
  }
  return Json::object().set("games", std::move(list)).set("families", families_json());
}

}  // namespace plybase
