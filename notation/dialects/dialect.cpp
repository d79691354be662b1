#include "notation/dialects/dialect.h"

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "notation/board/board_scan.h"
#include "notation/names.h"

namespace plybase {
namespace {

constexpr std::array<std::string_view, 8> dialect_names = {
    "plybase", "openspiel", "kaggle", "pgx", "pettingzoo", "alpha-zero", "othello-gpt", "uci"};
constexpr std::string_view list_punctuation = " \t\r\n,[]()";

// PettingZoo's tic-tac-toe numbers its cells down the columns.
bool is_by_columns(Dialect dialect, const Rules& rules) {
  return dialect == Dialect::pettingzoo && rules.look() == Look::marks &&
         rules.geometry().width() == 3 && rules.geometry().height() == 3;
}
int transposed(int cell) {
  return cell % 3 * 3 + cell / 3;
}

// Planes of the shape (height, width, 2) end in pairs: the mover's piece, and the opponent's.
std::optional<std::string> board_of_planes(std::string_view text) {
  const std::size_t open = text.find('[');
  const std::size_t close = text.rfind(']');
  if (open == std::string_view::npos || close == std::string_view::npos || close < open)
    return std::nullopt;
  std::string board = "[";
  for (const std::string& pair : words_of(fold(text.substr(open, close - open)), "[]")) {
    std::string bits;
    for (const std::string& word : words_of(pair, list_punctuation)) {
      const auto number = word == "true" ? 1.0 : word == "false" ? 0.0 : parse_real(word);
      bits += number == 1.0 ? '1' : number == 0.0 ? '0' : '?';
    }
    if (bits.empty()) continue;
    if (bits != "00" && bits != "10" && bits != "01") return std::nullopt;
    board += bits == "00" ? "0," : bits == "10" ? "1," : "-1,";
  }
  board.back() = ']';
  const std::size_t end = text.rfind(')');
  return board.append(
      text.substr((end != std::string_view::npos && end > close ? end : close) + 1));
}

void recode(BoardScan& scan, std::u32string_view from, std::u32string_view to,
            std::string_view marks) {
  for (Letter& cell : scan.cells) {
    const std::size_t found = from.find(cell.folded);
    if (found == std::u32string_view::npos) {
      throw InputError("character {} is not a cell in the dialect {}, which has {}", cell.place,
                       dialect_name(scan.dialect), marks);
    }
    cell.folded = to[found];
  }
}

void recode_side(BoardScan& scan, std::u32string_view from, std::u32string_view to) {
  const std::size_t found = scan.side ? from.find(scan.side->folded) : std::u32string_view::npos;
  if (found != std::u32string_view::npos) scan.side->folded = to[found];
}

// 1 is the mover. Where the counts cannot tell whose turn it is and no side does, it is the first
// player's, which changes no value.
void recode_from_movers_view(const Rules& rules, BoardScan& scan) {
  const auto pieces =
      std::ranges::count_if(scan.cells, [](const Letter& cell) { return cell.folded != '0'; });
  bool is_second = pieces % 2 == 1;
  if (rules.has_passes()) {
    is_second = scan.side && is_one_of(scan.side->folded, U"2MSwo");
    if (!scan.side) scan.side = meaning('1', {});
  }
  recode(scan, U"01M", is_second ? U"021" : U"012", "0, 1 for the mover and -1");
}

// Whether the agent whose planes these are, with its pieces as 1, is the second player. Any agent
// can be asked for its observation, so it need not be the one to move.
bool observer_is_second(const Rules& rules, const BoardScan& scan) {
  Position view;
  for (int cell = 0; cell < std::ssize(scan.cells); ++cell) {
    const int place = is_by_columns(scan.dialect, rules) ? transposed(cell) : cell;
    if (scan.cells[cell].folded == '1') view.mover |= bit(place);
    if (scan.cells[cell].folded == mark::minus_one) view.opponent |= bit(place);
  }
  // The agents are counted from 0 in Connect Four, and from 1 in tic-tac-toe.
  const int first_number = rules.pieces_fall() ? 0 : 1;
  const int lead = count(view.mover) - count(view.opponent);
  if (lead != 0) return lead < 0;
  for (const int seat : {0, 1}) {
    if (scan.observer == fmt::format("player_{}", first_number + seat)) return seat == 1;
  }
  const bool may_be_first = !rules.why_impossible({view, Side::first});
  const bool may_be_second = !rules.why_impossible({view.passed(), Side::first});
  return may_be_first == may_be_second ? scan.observer == waiting_observer : may_be_second;
}

bool stands_on_last_row(const Geometry& board, const std::vector<Letter>& cells) {
  for (int cell = 0; cell + board.width() < board.cells(); ++cell) {
    if (cells[cell].folded != mark::empty && cells[cell + board.width()].folded == mark::empty)
      return false;
  }
  return true;
}

template <class Source>
void rearrange(BoardScan& scan, Source source_of) {
  const std::vector<Letter> given = scan.cells;
  for (int cell = 0; cell < std::ssize(given); ++cell) scan.cells[cell] = given[source_of(cell)];
  scan.width.reset();
}

}  // namespace

Dialect dialect_named(std::string_view name) {
  const auto* found = std::ranges::find(dialect_names, replace_all(fold(trim(name)), "_", "-"));
  if (found != dialect_names.end()) return static_cast<Dialect>(found - dialect_names.begin());
  throw InputError("unknown dialect {}; the dialects are {}", quote(name),
                   join({dialect_names.begin() + 1, dialect_names.end()}, ", "));
}

std::string_view dialect_name(Dialect dialect) {
  return dialect_names[static_cast<std::size_t>(dialect)];
}

std::string scannable_board(Dialect dialect, std::string_view text) {
  if (dialect == Dialect::openspiel && trim(text).ends_with(" -4"))
    return std::string(text.substr(0, text.rfind(" -4")));
  if (dialect != Dialect::pettingzoo && dialect != Dialect::pgx) return std::string(text);
  return board_of_planes(text).value_or(std::string(text));
}

// PettingZoo's agents are counted from 0 in one game and from 1 in another, and the counts tell.
std::string scannable_side(Dialect dialect, std::string_view text) {
  const bool says_nothing =
      (dialect == Dialect::openspiel && (trim(text) == "-4" || fold(trim(text)) == "terminal")) ||
      (dialect == Dialect::pettingzoo && trim(text).starts_with("player_"));
  return std::string(says_nothing ? "" : text);
}

void translate(const Rules& rules, BoardScan& scan) {
  const Geometry& board = rules.geometry();
  const Dialect dialect = scan.dialect;
  if (dialect == Dialect::openspiel || dialect == Dialect::pgx) recode_side(scan, U"01", U"12");
  // OpenSpiel's x always begins.
  if (dialect == Dialect::openspiel || dialect == Dialect::uci) scan.stated_first = 'x';
  if (scan.is_from_planes && !rules.has_passes()) {
    recode(scan, U"01M", observer_is_second(rules, scan) ? U"021" : U"012", "planes of 0 and 1");
  } else if (dialect == Dialect::openspiel && rules.pieces_fall() && scan.is_array &&
             contains(scan.cells, U"xo")) {
    // A state's JSON lists the bottom row first, and the lines that it prints list it last.
    const BoardScan given = scan;
    rearrange(scan, [&](int cell) {
      return board.cell(board.column(cell), board.height() - 1 - board.row(cell));
    });
    if (!stands_on_last_row(board, scan.cells)) scan = given;
  } else if (scan.is_from_planes || dialect == Dialect::alpha_zero ||
             (dialect == Dialect::pgx && rules.has_passes())) {
    recode_from_movers_view(rules, scan);
  } else if (dialect == Dialect::pgx) {
    recode(scan, U"M01", U"012", "-1 for empty, 0 and 1");
  } else if (dialect == Dialect::othello_gpt) {
    if (!rules.has_passes())
      throw InputError("the dialect othello-gpt is for Othello, not for {}", rules.name());
    recode(scan, U"120", U"012", "0 for White, 1 for empty and 2 for Black");
    recode_side(scan, U"02", U"21");
  } else if (dialect == Dialect::uci && rules.pieces_fall()) {
    rearrange(scan, [&](int cell) {
      return board.column(cell) * board.height() + board.height() - 1 - board.row(cell);
    });
  }
  // A board that PettingZoo prints in letters stands as it is.
  const auto is_digit = [](const Letter& cell) { return is_one_of(cell.folded, U"012"); };
  if (is_by_columns(dialect, rules) && std::ranges::all_of(scan.cells, is_digit))
    rearrange(scan, transposed);
}

std::string with_move_names(Dialect dialect, const Rules& rules, std::string_view text) {
  std::vector<std::string> words = words_of(fold(text), list_punctuation);
  const auto is_number = [](const std::string& word) {
    return word.find_first_not_of("0123456789") == std::string::npos;
  };
  if (dialect == Dialect::plybase || dialect == Dialect::uci ||
      !std::ranges::all_of(words, is_number))
    return std::string(text);
  if (words.size() == 1 && rules.actions() <= 10) {
    const std::string run = std::exchange(words, {})[0];
    for (const char digit : run) words.push_back({digit});
  }
  for (std::string& word : words) {
    const int action = parse_integer(word).value_or(INT32_MAX);
    if (action >= rules.actions())
      throw InputError("{} is not an action of {}, which has 0 to {}", quote(word), rules.name(),
                       rules.actions() - 1);
    const Move move = action == rules.geometry().cells() ? pass_move
                      : is_by_columns(dialect, rules)    ? transposed(action)
                                                         : action;
    word = move_name(rules.geometry(), move);
    if (rules.pieces_fall()) word.resize(1);
  }
  return join(words, " ");
}

int action_in(Dialect dialect, const Rules& rules, Move move) {
  return is_by_columns(dialect, rules) ? transposed(move) : rules.action_of(move);
}

}  // namespace plybase
