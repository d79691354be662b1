#include "notation/formats/unwrap.h"

#include "games/catalog.h"
#include "notation/board/board_scan.h"
#include "notation/formats/ggf.h"
#include "notation/formats/pgn.h"
#include "notation/record.h"

namespace plybase {
namespace {

// A board that has lost its leading zeros has no digit above 2, so it never passes for moves.
bool is_list_of_numbers(std::string_view text, Dialect dialect, const Rules* rules) {
  if (rules == nullptr || text.find_first_not_of("0123456789 \t,[]()") != std::string_view::npos)
    return false;
  const bool has_high_digit = text.find_first_of("3456789") != std::string_view::npos;
  if (dialect == Dialect::plybase || dialect == Dialect::uci) {
    return rules->pieces_fall() && has_high_digit &&
           (text.find('0') == std::string_view::npos || text.starts_with('['));
  }
  const auto numbers = std::ssize(words_of(text, " \t,[]()"));
  const bool is_flat_list = text.starts_with('[') && text.find('[', 1) == std::string_view::npos;
  return is_flat_list && numbers > 0 && (has_high_digit || numbers < rules->geometry().cells() - 1);
}

// A game that is named must be the record's own, but may add options to it.
void merge_into(PositionText& text, PositionText found) {
  if (!found.game.empty() && !text.game.empty()) {
    const std::string own = make_game(found.game)->name();
    const std::string named = make_game(text.game)->name();
    const bool loses_option = own.ends_with("+misere") && !named.ends_with("+misere");
    if (split(own, '+')[0] != split(named, '+')[0] || loses_option)
      throw InputError("the record is of {}, not of {}", own, named);
  }
  if (text.game.empty()) text.game = std::move(found.game);
  text.board = std::move(found.board);
  if (text.moves.empty()) text.stated_margin = found.stated_margin;
  text.komi = found.komi;
  if (!found.side.empty()) text.side = std::move(found.side);
  if (!found.moves.empty())
    text.moves = text.moves.empty() ? found.moves : found.moves + " " + text.moves;
}

}  // namespace

bool begins_with_move(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("[\"' "), text.size()));
  if (text.starts_with("1.")) text = trim(text.substr(2));
  if (text.size() > 2 && text[1] == ':') text.remove_prefix(2);
  const char letter = text.size() < 2 ? '\0' : static_cast<char>(text[0] | ' ');
  return letter >= 'a' && letter <= 'z' && text[1] >= '1' && text[1] <= '9' && letter != 'x' &&
         letter != 'o';
}

bool is_markdown_fence(std::string_view line) {
  line = trim(line);
  return (line.starts_with("```") || line.starts_with("~~~")) &&
         line.find_first_of(" ,[{") == std::string_view::npos;
}

Unwrapped unwrap(PositionText text, const Rules* rules) {
  if (text.board.size() > max_position_bytes * 64) return {std::move(text)};
  if (text.board.find('\n') != std::string::npos &&
      is_markdown_fence(split(trim(text.board), '\n')[0])) {
    std::vector<std::string> lines = split(text.board, '\n');
    std::erase_if(lines, is_markdown_fence);
    text.board = join(lines, "\n");
  }
  if (trim(text.board).starts_with('{')) {
    Record record;
    read_json_object(text.board, text.dialect, record);
    if (record[Record::board].empty() && record[Record::moves].empty())
      throw InputError("there is no board");
    merge_into(text, {record[Record::game], record[Record::board],
                      record[record[Record::to_move].empty() ? Record::player : Record::to_move],
                      record[Record::moves]});
  }
  const std::string board(trim(text.board));
  const bool is_a_pgn = is_pgn(board);
  if (is_ggf(board)) {
    merge_into(text, read_ggf(board));
    text.dialect = Dialect::plybase;
  } else if (is_a_pgn || begins_with_move(board) ||
             is_list_of_numbers(board, text.dialect, rules)) {
    merge_into(text, is_a_pgn ? read_pgn(board) : PositionText{"", "", "", board});
    return {text, text.game.empty(), is_a_pgn};
  }
  return {std::move(text)};
}

}  // namespace plybase
