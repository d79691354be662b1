#include "notation/dialects/dialect.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "notation/dialects/recoding.h"

namespace plybase {
namespace {

bool has_minus_one(const Record& given) {
  return given[Record::board].find("-1") != std::string::npos;
}

// Planes of the shape (height, width, 2): 1 for the observer's piece, and -1 for the other's.
void merge_pairs(BoardScan& scan) {
  if (scan.width != 2) return;
  std::string board;
  for (std::size_t at = 0; at < scan.cells.size(); at += 2) {
    const std::string pair = scan.cells.substr(at, 2);
    if (pair != "00" && pair != "10" && pair != "01") return;
    board += pair == "01" ? mark::minus_one : pair[0];
  }
  take_as_planes(scan, board);
}

// pgx: in the line games -1 is empty, and in Othello the board is from the mover's view.

void translate_pgx(const Rules& rules, const Record& /*record*/, BoardScan& scan) {
  recode_side(scan, "01", "12");
  if (rules.family() == Family::othello) return recode_from_movers_view(rules, scan);
  if (scan.is_from_planes) return recode_from_observers_view(rules, scan, false);
  recode(scan, "M01", "012", "-1 for empty, 0 and 1");
}

bool has_empty_minus_one(const Record& /*given*/, const Located& reading) {
  return reading.rules().family() != Family::othello;
}

const char* pgx_doubt(const Record& given, const Located& reading) {
  return has_empty_minus_one(given, reading)
             ? "-1 was taken to be the second player, not an empty cell"
             : nullptr;
}

// PettingZoo: the observation of either agent. Its tic-tac-toe numbers the cells down the columns.

int pettingzoo_cell(const Rules& rules, int cell) {
  const bool is_by_columns = rules.look().style == Style::marks && rules.geometry().width() == 3 &&
                             rules.geometry().height() == 3;
  return is_by_columns ? cell % 3 * 3 + cell / 3 : cell;
}

void read_pettingzoo_keys(const TextTree& object, Record& record) {
  const TextTree& mask = object["action_mask"];
  record.observer_waits = !mask.is_leaf() && !has_any(mask.str(), "1tT");
  if (object["agent"].kind == TextTree::string && record[Record::player].empty())
    record.fields[Record::player] = object["agent"].str();
}

// Any agent can be asked for its observation, so it need not be the one to move. They are counted
// from 0 in Connect Four, and from 1 in tic-tac-toe.
bool observer_is_second(const Rules& rules, const Record& record) {
  const std::string_view agent = trim(record[Record::to_move]);
  if (agent == (rules.pieces_fall() ? "player_0" : "player_1")) return false;
  return agent == (rules.pieces_fall() ? "player_1" : "player_2") || record.observer_waits;
}

void translate_pettingzoo(const Rules& rules, const Record& record, BoardScan& scan) {
  // A board that it prints in letters stands as it is.
  if (scan.is_from_planes || has_only(scan.cells, "012"))
    rearrange(scan, [&](int cell) { return pettingzoo_cell(rules, cell); });
  if (!scan.is_from_planes) return;
  if (!rules.counts_tell_turn()) return recode_from_movers_view(rules, scan);
  recode_from_observers_view(rules, scan, observer_is_second(rules, record));
}

// Othello-GPT: 0 is White, 1 is empty and 2 is Black.

// Games grow from the centre, so Black is not far outside the empty cells unless 1 is empty.
const char* othello_gpt_doubt(const Record& /*given*/, const Located& reading) {
  const Geometry& board = reading.rules().geometry();
  const auto mean_ring = [&](Bits cells) {
    double sum = 0;
    for (const int cell : Cells(cells))
      sum += std::max(std::abs(board.column(cell) - 3.5), std::abs(board.row(cell) - 3.5));
    return sum / std::max(count(cells), 1);
  };
  const Bits empty = ~reading.start.position.occupied();
  const bool is_likely = reading.rules().family() == Family::othello && board.width() == 8 &&
                         board.height() == 8 && empty != 0 &&
                         mean_ring(reading.start.pieces_of(Side::first)) > mean_ring(empty) + 0.5;
  return is_likely ? "0 may be an empty cell, or White" : nullptr;
}

const char* othello_gpt_game_of(const Record& given) {
  const std::string& board = given[Record::board];
  const bool is_list = board.empty() || board_has(given, ",");
  return is_list && cut(board, " ,[]").size() != 16 ? "othello-8x8" : nullptr;
}

void translate_othello_gpt(const Rules& rules, const Record& /*record*/, BoardScan& scan) {
  if (rules.family() != Family::othello)
    throw InputError("the dialect othello-gpt is for Othello, not for {}", rules.name());
  recode(scan, "120", "012", "0 for White, 1 for empty and 2 for Black");
  recode_side(scan, "02", "21");
}

// The UCI data sets: x begins, and Connect Four's cells go column by column from the bottom.

void translate_uci(const Rules& rules, const Record& /*record*/, BoardScan& scan) {
  const Geometry& board = rules.geometry();
  scan.stated_first = 'x';
  if (!rules.pieces_fall()) return;
  scan.width = 0;
  rearrange(scan, [&](int cell) {
    return board.column(cell) * board.height() + board.height() - 1 - board.row(cell);
  });
}

const char* uci_doubt(const Record& given, const Located& reading) {
  const bool is_likely = reading.rules().pieces_fall() && board_has(given, "[,") &&
                         board_has(given, "bB") && board_has(given, "xXoO");
  return is_likely ? "the cells may go row by row, or column by column" : nullptr;
}

}  // namespace

void recode(BoardScan& scan, std::string_view from, std::string_view to, std::string_view marks) {
  if (const std::size_t odd = scan.cells.find_first_not_of(from); odd != std::string::npos)
    throw InputError("character {} is not a cell in this dialect, which has {}", scan.places[odd],
                     marks);
  for (char& cell : scan.cells) cell = to[from.find(cell)];
}

void recode_side(BoardScan& scan, std::string_view from, std::string_view to) {
  for (char& side : scan.sides) {
    if (from.find(side) != std::string_view::npos) side = to[from.find(side)];
  }
}

// Where the counts cannot tell whose turn it is and no side does, it is the first player's, which
// changes no value.
void recode_from_movers_view(const Rules& rules, BoardScan& scan) {
  bool is_second = (std::ssize(scan.cells) - count(scan.cells_with('0'))) % 2 == 1;
  if (!rules.counts_tell_turn()) {
    is_second = has_any(scan.sides.substr(0, 1), "2MSwo");
    scan.is_for_either_side = scan.sides.empty();
    if (scan.sides.empty()) scan.sides = "1";
  }
  recode(scan, "01M", is_second ? "021" : "012", "0, 1 for the mover and -1");
}

void recode_from_observers_view(const Rules& rules, BoardScan& scan, bool if_either) {
  const Position view{scan.cells_with('1'), scan.cells_with(mark::minus_one)};
  const int lead = count(view.mover) - count(view.opponent);
  bool is_second = lead < 0;
  if (lead == 0) {
    const bool may_be_first = !rules.why_impossible({view, Side::first});
    const bool may_be_second = !rules.why_impossible({view.passed(), Side::first});
    is_second = may_be_first == may_be_second ? if_either : may_be_second;
  }
  recode(scan, "01M", is_second ? "021" : "012", "planes of 0 and 1");
}

void take_as_planes(BoardScan& scan, std::string cells) {
  scan.cells = std::move(cells);
  scan.width = 0;
  scan.is_from_planes = true;
}

std::span<const Dialect> other_dialects() {
  static const std::array all = {
      openspiel_dialect(false),
      openspiel_dialect(true),
      kaggle_dialect(),
      Dialect{.name = "pgx",
              .counts_actions = true,
              .counts_sides_from_zero = true,
              .resembles = has_minus_one,
              .doubt = pgx_doubt,
              .departs_from_custom = true,
              .misleads = has_empty_minus_one,
              .merge_planes = merge_pairs,
              .translate = translate_pgx},
      Dialect{
          .name = "pettingzoo",
          .counts_actions = true,
          .resembles =
              [](const Record& given) { return std::ranges::count(given[Record::board], '[') > 9; },
          .read_keys = read_pettingzoo_keys,
          .merge_planes = merge_pairs,
          .is_no_side = [](std::string_view side) { return side.starts_with("player_"); },
          .translate = translate_pettingzoo,
          .renumber = pettingzoo_cell},
      Dialect{.name = "alpha-zero",
              .counts_actions = true,
              .always_lists_pass = true,
              .resembles = has_minus_one,
              .translate = [](const Rules& rules, const Record& /*record*/,
                              BoardScan& scan) { recode_from_movers_view(rules, scan); }},
      Dialect{.name = "othello-gpt",
              .counts_actions = true,
              .resembles =
                  [](const Record& given) {
                    return board_has(given, "[,") &&
                           std::ranges::count(given[Record::board], '1') > 4;
                  },
              .doubt = othello_gpt_doubt,
              .game_of = othello_gpt_game_of,
              .translate = translate_othello_gpt},
      Dialect{.name = "uci",
              .resembles =
                  [](const Record& given) { return !has_any(trim(given[Record::board]), "\n/"); },
              .doubt = uci_doubt,
              .translate = translate_uci}};
  return all;
}

Dialect dialect_named(std::string_view name, const Dialect& replaced) {
  const std::string plain = replace_all(fold(trim(name)), "_", "-");
  const auto other = std::ranges::find(other_dialects(), plain, &Dialect::name);
  Dialect named = other == other_dialects().end() ? Dialect() : *other;
  named.is_stated = true;
  named.count_from = replaced.count_from;
  if (named.name == plain) return named;
  std::vector<std::string> names;
  for (const Dialect& dialect : other_dialects()) names.emplace_back(dialect.name);
  throw InputError("unknown dialect {}; the dialects are {} and {}", quote(name), join(names, ", "),
                   named.name);
}

int action_in(const Dialect& dialect, const Game& game, Move move) {
  const Rules* rules = dialect.renumber != nullptr ? game.cell_rules() : nullptr;
  return rules != nullptr ? dialect.renumber(*rules, game.action_of(move)) : game.action_of(move);
}

}  // namespace plybase
