// What the worker calls, beside the C library's options and messages.
#include <random>

#include "analysis/grading/players.h"
#include "boundary.h"
#include "database.h"
#include "lookup/answer_json.h"
#include "notation/locate.h"

namespace plybase {
namespace {

Json names_of_games(Reader& reader) {
  std::vector<std::string> names;
  if (const Database* database = reader.database_if_any()) {
    for (const GameInfo& game : database->games()) names.push_back(game.rules->name());
  }
  for (const SharedRules& game : reader.book_games()) names.push_back(game->name());
  return names;
}

// One of the answer's moves. Only that move is solved, and by default only if that is quick.
Json chosen_move(const Lease& lease, const Located& located) {
  const plybase_options& options = lease.options();
  const Rules& rules = *located.game;
  const Status status = rules.status(located.state.position);
  if (status == Status::over) throw InputError("the game is over, so there is no move to choose");
  Oracle& oracle = lease.reader().oracle(located.game);
  bool is_exact = false;
  const auto player = make_player(
      options.player.value_or("quickest"), rules,
      [&]() -> Oracle& {
        is_exact = true;
        return oracle;
      },
      options.grading.seed);
  // The same seed must not give the same draw at every move of a game.
  std::mt19937_64 random(seed_of(Position{seed_of(located.state.position), options.grading.seed}));
  const Move move =
      status == Status::pass ? pass_move : player->decide({located.state}).draw(random);
  const State next = rules.play(located.state, move);
  AnswerScope scope = options.scope;
  scope.with_moves = false;
  if (!options.effort.values && !is_exact && !oracle.is_quick(next.position))
    scope.detail = Detail::none;
  if (scope.detail == Detail::all && !oracle.seeks_random_values(located.state.position))
    scope.detail = Detail::minimax;
  const Answer reply = rate(oracle, next, scope);
  return move_json(rules,
                   {move, next, reply.values.before(move),
                    reply.estimate ? std::optional(reply.estimate->before_move()) : std::nullopt},
                   options.dialect);
}

Json respond(const Lease& lease, std::string_view task, const Record& record) {
  if (task == "games") return names_of_games(lease.reader());
  const RequestClock::Running timed;
  const plybase_options& options = lease.options();
  std::vector<std::string> notes;
  const Located located = locate(record, {options.dialect}, lease.reader().candidates(),
                                 [&](const std::string& fact, const Remedy& remedy) {
                                   notes.push_back(message_of(Error(remedy, "{}", fact)));
                                 });
  if (task == "choose") return chosen_move(lease, located);
  Json json =
      task == "read"
          ? line_json(located)
          : answer_json(*located.game,
                        answer(lease.reader().oracle(located.game), located.state, options.scope),
                        options.dialect);
  if (!notes.empty()) json.set("notes", notes);
  return json;
}

}  // namespace
}  // namespace plybase

using namespace plybase;

extern "C" {

// Either may be empty. Nothing is read yet.
plybase_db* plybase_js_open(const char* path, const char* shipped) {
  auto* db = new plybase_db();
  db->file = std::make_shared<DatabaseFile>(path);
  db->shipped = shipped;
  return db;
}

plybase_status plybase_js_ask(plybase_db* db, const plybase_options* options, const char* task,
                              const char* game, const char* board, const char* to_move,
                              const char* moves, char** json) {
  return guarded([&] {
    *json = copy_of(respond(Lease(db, options), task, Record::of(game, board, to_move, moves)));
  });
}
}
