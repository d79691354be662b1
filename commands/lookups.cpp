#include "commands/commands.h"

#include <algorithm>

namespace plybase {

Answer show(Request& request, const Located& position) {
  return answer(request.oracle(position.game), position.state, request.scope());
}

RatedMove choose(Request& request, const Located& position) {
  const Rules& rules = *position.game;
  const State& state = position.state;
  const Status status = rules.status(state.position);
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
  if (!request.effort().values && !is_exact && !oracle.is_quick(next.position))
    scope.detail = Detail::none;
  if (scope.detail == Detail::all && !oracle.seeks_random_values(state.position))
    scope.detail = Detail::minimax;
  const Answer reply = rate(oracle, next, scope);
  return {move, next, reply.values.before(move),
          reply.estimate ? std::optional(reply.estimate->before_move()) : std::nullopt};
}

Json games_json(Request& request) {
  if (request.options().has("game")) return board_json(*request.game());
  Json families = Json::array();
  for (const GameFamily& family : game_families()) {
    families.push(Json::object()
                      .set("names", family.names)
                      .set("title", family.title)
                      .set("description", family.description)
                      .set("example", family.example));
  }
  return Json::object().set("families", std::move(families));
}

std::vector<std::string> stored_game_names(Request& request) {
  std::vector<std::string> names;
  for (const auto& games : {request.reader().stored_games(), request.reader().book_games()}) {
    for (const SharedRules& game : games) {
      if (std::ranges::count(names, game->name()) == 0) names.push_back(game->name());
    }
  }
  return names;
}

Json stored_games_json(Request& request) {
  const auto named = request.options().text("game");
  Json list = Json::array();
  for (const std::string& name : named ? std::vector{*named} : stored_game_names(request)) {
    const SharedRules game = request.reader().game(name);
    const Oracle* oracle = request.reader().stored_oracle(*game);
    const GameInfo* stored = oracle == nullptr ? nullptr : oracle->stored_game();
    list.push(board_json(*game)
                  .set("layout", stored != nullptr ? Json(layout_name(stored->layout)) : Json())
                  .set("values", stored != nullptr ? Json(stored->values_name()) : Json())
                  .set("horizon", stored != nullptr ? Json(stored->horizon) : Json())
                  .set("book", stored != nullptr ? Json(stored->book_placements()) : Json()));
  }
  return Json::object().set("games", std::move(list));
}

}  // namespace plybase
