// WTHOR's .wtb files, the archive of tournament Othello. Numbers are little-endian.
//
//   header: | date: 4 | games: 4 | names: 2 | year: 2 | board's size | kind | depth | spare |
//   game:   | tournament: 2 | Black: 2 | White: 2 | Black's discs | with best play | moves: 60 |
//
// A move is ten times its row plus its column, both from 1. Passes are left out, and zeros follow
// the last move. Black's discs include the empty cells if Black has won.
#include <utility>

#include "base/text.h"
#include "notation/formats/format.h"

namespace plybase {
namespace {

constexpr std::size_t wthor_header_bytes = 16;
constexpr std::size_t wthor_game_bytes = 68;

std::uint32_t wthor_number(std::string_view bytes, std::size_t at, std::size_t size = 1) {
  std::uint32_t number = 0;
  while (size-- > 0) number = number << 8 | static_cast<unsigned char>(bytes[at + size]);
  return number;
}

// Returns the number of games.
std::uint32_t read_wthor_header(std::string_view header) {
  if (header.size() < wthor_header_bytes || wthor_number(header, 0) < 19 ||
      wthor_number(header, 0) > 21 || wthor_number(header, 1) > 99 ||
      wthor_number(header, 2) > 12 || wthor_number(header, 3) > 31)
    throw InputError("the input is neither text nor a whole WTHOR file");
  if (wthor_number(header, 8, 2) != 0)
    throw InputError("this WTHOR file has names or puzzles; the games are in the .wtb files");
  if (const std::uint32_t size = wthor_number(header, 12); size != 0 && size != 8)
    throw InputError("this WTHOR file's board is {0}x{0}, and only 8x8 is read", size);
  return wthor_number(header, 4, 4);
}

Record read_wthor_game(std::string_view bytes) {
  Record game;
  game.own_game = "othello-8x8+tournament";
  game.own_dialect = Dialect().name;
  game.stated_margin = 2.0 * wthor_number(bytes, 6) - 64;
  // The names are in other files, by these numbers.
  for (std::size_t at = 0; const char* name : {"tournament", "black", "white"})
    game.add_tag(name, std::to_string(wthor_number(bytes, std::exchange(at, at + 2), 2)));
  const std::size_t last = bytes.find_last_not_of('\0');
  if (last == std::string_view::npos || last < 8)
    game.error = InputError("the WTHOR game has no moves");
  for (std::size_t at = 8; at <= last && !game.error; ++at) {
    const std::uint32_t move = wthor_number(bytes, at);
    if (move < 11 || move > 88 || move % 10 == 0 || move % 10 == 9)
      game.error = InputError("move {} of the WTHOR game is {}, which is no cell", at - 7, move);
    game.fields[Record::moves] += fmt::format("{:c}{}", 'a' + move % 10 - 1, move / 10);
  }
  return game;
}

}  // namespace

// The first byte is the century.
bool begins_wthor(std::string_view bytes) {
  return !bytes.empty() && bytes[0] >= 19 && bytes[0] <= 21;
}

// Files that were joined have a header each.
std::optional<Record> next_wthor_game(LineReader& file, std::uint32_t& games_left) {
  while (games_left == 0) {
    if (file.peek_bytes(1).empty()) return std::nullopt;
    games_left = read_wthor_header(file.take_bytes(wthor_header_bytes));
  }
  const std::string bytes = file.take_bytes(wthor_game_bytes);
  if (bytes.size() < wthor_game_bytes)
    throw InputError("the WTHOR file is cut short: it lacks {}", counted(games_left, "game"));
  --games_left;
  return read_wthor_game(bytes);
}

}  // namespace plybase
