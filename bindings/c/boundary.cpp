#include "boundary.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <system_error>

#include "base/text.h"
#include "games/graph_rules.h"
#include "notation/board/position_parser.h"
#include "notation/names.h"

namespace plybase {
namespace {

thread_local std::string last_message;

plybase_status failed(plybase_status status, std::string_view message) {
  last_message = printable(message);
  return status;
}

}  // namespace

plybase_status status_of_exception(Door door) noexcept try {
  try {
    throw;
  } catch (const LimitError& error) {
    return failed(PLYBASE_PAST_LIMIT, message_of(error, door));
  } catch (const InputError& error) {
    return failed(PLYBASE_BAD_INPUT, message_of(error, door));
  } catch (const DamagedFile& error) {
    return failed(PLYBASE_DAMAGED, message_of(error, door));
  } catch (const UnsupportedFile& error) {
    return failed(PLYBASE_UNSUPPORTED, message_of(error, door));
  } catch (const SystemError& error) {
    return failed(PLYBASE_SYSTEM, message_of(error, door));
  } catch (const std::system_error& error) {
    return failed(PLYBASE_SYSTEM, error.what());
  } catch (const Stopped&) {
    return failed(PLYBASE_STOPPED, "a callback asked to stop");
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return failed(PLYBASE_INTERNAL, error.what());
  } catch (...) {
    return failed(PLYBASE_INTERNAL, "a callback threw an exception");
  }
} catch (const std::bad_alloc&) {
  // Short enough to need no allocation.
  last_message = "out of memory";
  return PLYBASE_NO_MEMORY;
}

char* copy_of(const std::string& json) {
  char* text = strdup(json.c_str());
  if (text == nullptr) throw std::bad_alloc();
  return text;
}

SharedGame with_arrays(SharedGame game) {
  if (game->has_rules()) return game;
  throw InputError("{} is a user's own game, whose boards are text and no arrays", game->name());
}

State state_of_array(const Game& rules, const std::uint8_t* cells, int to_move) {
  if (rules.cell_rules() != nullptr) return state_of_digits(*rules.cell_rules(), cells, to_move);
  if (to_move < 0 || to_move > 2)
    throw InputError("the side to move is {}, but a side is 1 or 2", to_move);
  return rules.graph_rules()->checked_state(
      {cells, cells + rules.look().cells.size()},
      to_move == 0 ? std::nullopt : std::optional(static_cast<Side>(to_move)));
}

State Boards::at(std::size_t row) const {
  return state_of_array(rules, &required(cells, "boards") + row * rules.look().cells.size(),
                        to_move == nullptr ? 0 : to_move[row]);
}

void write_state(const Game& rules, const State& state, std::size_t row, std::uint8_t* boards,
                 std::uint8_t* to_move) {
  const Contents contents = rules.contents_of(state);
  std::ranges::copy(contents, &required(boards, "for the boards") + row * contents.size());
  if (to_move != nullptr) to_move[row] = number(state.to_move);
}

void write_legal(const Game& rules, const State& state, std::size_t row, std::uint8_t* legal,
                 const Dialect& dialect) {
  std::uint8_t* flags = &required(legal, "legal") + row * rules.actions();
  std::fill_n(flags, rules.actions(), 0);
  for (const Move move : rules.moves(state)) flags[action_in(dialect, rules, move)] = 1;
}

void write_move_name(const Game& rules, Move move, char* name) {
  const std::string text = rules.move_name(move);
  std::copy_n(text.c_str(), text.size() + 1, &required(name, "name"));
}

}  // namespace plybase

using namespace plybase;

const char* plybase_version() {
  return PLYBASE_VERSION;
}

const char* plybase_message() {
  return last_message.c_str();
}

void plybase_free(char* text) {
  std::free(text);
}
