#include <cmath>

#include "base/text.h"
#include "boundary.h"
#include "call.h"
#include "notation/board/position_parser.h"
#include "notation/rules_file.h"

namespace plybase {
namespace {

Move legal_move(const Game& rules, const State& state, int action) {
  if (const std::optional<Move> move = rules.move_of(state, action)) return *move;
  std::vector<std::string> legal;
  for (const Move move : rules.moves(state)) legal.push_back(std::to_string(rules.action_of(move)));
  throw InputError("the action {} is not legal; {}", action,
                   legal.empty() ? "the game is over" : "the legal ones are " + join(legal, ", "));
}

}  // namespace

}  // namespace plybase

using namespace plybase;

plybase_status plybase_game_new(const char* name, plybase_game** game) {
  return guarded([&] {
    plybase_game*& made = required(game, "game");
    made = nullptr;
    made = new plybase_game{load_game(&required(name, "name"))};
  });
}

void plybase_game_free(plybase_game* game) {
  delete game;
}

const char* plybase_game_name(const plybase_game* game) {
  return game == nullptr ? "" : game->rules->name().c_str();
}

const char* plybase_game_rules(const plybase_game* game) {
  return game == nullptr ? "" : game->rules->definition().c_str();
}

int plybase_game_width(const plybase_game* game) {
  return game == nullptr ? 0 : game->rules->width();
}

int plybase_game_height(const plybase_game* game) {
  return game == nullptr ? 0 : game->rules->height();
}

int plybase_game_actions(const plybase_game* game) {
  return game == nullptr ? 0 : game->rules->actions();
}

plybase_status plybase_game_read(const plybase_game* game, const char* text, const char* moves,
                                 const plybase_options* options, uint8_t* board, uint8_t* to_move) {
  return guarded([&] {
    const Game& rules = rules_of(game);
    const auto note = [listener = or_defaults(options).note](const std::string& fact,
                                                             const Remedy& remedy) {
      if (listener.function != nullptr)
        listener.function(listener.context, message_of(fact, remedy, Door::library).c_str());
    };
    const Located located = locate_in(rules, Record::of("", text_of(text), "", text_of(moves)),
                                      {dialect_of(options_for("read", options))}, note);
    write_state(rules, located.state, 0, board, to_move);
  });
}

plybase_status plybase_game_legal(const plybase_game* game, size_t count, const uint8_t* boards,
                                  const uint8_t* to_move, uint8_t* legal) {
  return guarded([&] {
    const Game& rules = rules_of(game);
    Boards{rules, count, boards, to_move}.for_each(
        [&](std::size_t row, const State& state) { write_legal(rules, state, row, legal); });
  });
}

plybase_status plybase_game_play(const plybase_game* game, size_t count, const uint8_t* boards,
                                 const uint8_t* to_move, const int32_t* actions,
                                 uint8_t* next_boards, uint8_t* next_to_move) {
  return guarded([&] {
    const Game& rules = rules_of(game);
    Boards{rules, count, boards, to_move}.for_each([&](std::size_t row, const State& state) {
      const Move move = legal_move(rules, state, (&required(actions, "actions"))[row]);
      write_state(rules, rules.play(state, move), row, next_boards, next_to_move);
    });
  });
}

plybase_status plybase_game_result(const plybase_game* game, size_t count, const uint8_t* boards,
                                   const uint8_t* to_move, double* scores) {
  return guarded([&] {
    const Game& rules = rules_of(game);
    Boards{rules, count, boards, to_move}.for_each([&](std::size_t row, const State& state) {
      const bool is_over = rules.status(state) == Status::over;
      (&required(scores, "scores"))[row] = is_over ? rules.final_score(state) : std::nan("");
    });
  });
}

plybase_status plybase_game_move_name(const plybase_game* game, const uint8_t* board, int to_move,
                                      int action, char* name) {
  return guarded([&] {
    const Game& rules = rules_of(game);
    const State state = state_of_array(rules, &required(board, "board"), to_move);
    write_move_name(rules, legal_move(rules, state, action), name);
  });
}
