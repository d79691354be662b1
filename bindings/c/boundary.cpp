#include "boundary.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <system_error>

#include "base/text.h"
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

State Boards::at(std::size_t row) const {
  return state_of_digits(rules, &required(cells, "boards") + row * rules.geometry().cells(),
                         to_move == nullptr ? 0 : to_move[row]);
}

void write_state(const Rules& rules, const State& state, std::size_t row, std::uint8_t* boards,
                 std::uint8_t* to_move) {
  const int cells = rules.geometry().cells();
  std::uint8_t* board = &required(boards, "for the boards") + row * cells;
  std::fill_n(board, cells, 0);
  for (const Side side : {Side::first, Side::second}) {
    for (const int cell : Cells(state.pieces_of(side))) board[cell] = number(side);
  }
  if (to_move != nullptr) to_move[row] = number(state.to_move);
}

void write_legal(const Rules& rules, Position position, std::size_t row, std::uint8_t* legal,
                 const Dialect& dialect) {
  std::uint8_t* flags = &required(legal, "legal") + row * rules.actions();
  std::fill_n(flags, rules.actions(), 0);
  for (const Move move : rules.moves(position)) flags[action_in(dialect, rules, move)] = 1;
}

void write_move_name(const Rules& rules, Move move, char* name) {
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
