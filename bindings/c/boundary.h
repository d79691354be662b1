// What every C function needs: errors turned into a status, and boards as arrays.
#pragma once

#include <span>
#include <string>

#include "base/request_clock.h"
#include "games/catalog.h"
#include "notation/dialects/dialect.h"
#include "options/options.h"
#include "plybase.h"

struct plybase_game {
  // It has rules, and so is no graph of a file.
  plybase::SharedGame rules;
};

namespace plybase {

// Inside a catch block: keeps the message for plybase_message().
plybase_status status_of_exception(Door door) noexcept;

template <class Body>
plybase_status guarded(Body body, Door door = Door::library) noexcept {
  try {
    body();
    return PLYBASE_OK;
  } catch (...) {
    return status_of_exception(door);
  }
}

template <class Item>
Item& required(Item* pointer, const char* name) {
  if (pointer == nullptr) throw InputError("the argument {} is null", name);
  return *pointer;
}

inline const Game& rules_of(const plybase_game* game) {
  return *required(game, "game").rules;
}

inline std::string text_of(const char* text) {
  return text == nullptr ? "" : text;
}

// For plybase_free().
char* copy_of(const std::string& json);

// Throws InputError for a user's graph, which has no arrays.
SharedGame with_arrays(SharedGame game);
// `to_move` is 0 where the board tells it.
State state_of_array(const Game& rules, const std::uint8_t* cells, int to_move);

// An array of positions.
struct Boards {
  const Game& rules;
  std::size_t count;
  const std::uint8_t* cells;
  const std::uint8_t* to_move;

  State at(std::size_t row) const;

  // Calls `visit(row, state)`, and adds the row to any error about the input. It leaves out the
  // rows that `is_done` marks.
  template <class Visit>
  void for_each(Visit visit, const std::vector<bool>& is_done = {}) const {
    std::size_t row = 0;
    try {
      for (; row < count; ++row) {
        if (is_done.empty() || !is_done[row]) visit(row, at(row));
      }
    } catch (InputError& error) {
      error.prefix(fmt::format("row {}", row));
      throw;
    }
  }
};

void write_state(const Game& rules, const State& state, std::size_t row, std::uint8_t* boards,
                 std::uint8_t* to_move);
void write_legal(const Game& rules, const State& state, std::size_t row, std::uint8_t* legal,
                 const Dialect& dialect = {});
void write_move_name(const Game& rules, Move move, char* name);

}  // namespace plybase
