#include "notation/transcript.h"

#include <algorithm>
#include <utility>

#include "notation/board/board_scan.h"
#include "notation/named.h"
#include "notation/names.h"

namespace plybase {
namespace {

// A move as written, before it is tried on the board.
struct Written {
  std::string text;
  bool is_pass = false;
  int column = 0;
  // None where a column alone names the move.
  std::optional<int> row;
  std::optional<Side> side;
};

bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

class Scanner {
 public:
  Scanner(const Rules& rules, std::string_view text, const Dialect& dialect)
      : rules_(rules), dialect_(dialect) {
    if (text.size() > max_position_bytes) {
      throw LimitError("the moves are longer than the limit of {} bytes", max_position_bytes);
    }
    const auto own_words =
        dialect.read_move_words != nullptr ? dialect.read_move_words(rules, text) : std::nullopt;
    text_ = without_pgn_remarks(fold(own_words ? *own_words : trim(text)));
    // A tuple is a list like any other.
    if (text_.starts_with('(') && text_.ends_with(')'))
      text_ = '[' + text_.substr(1, text_.size() - 2) + ']';
    // Elsewhere 12 among other numbers is one number, even if there is no such action.
    const bool are_players_columns = rules.pieces_fall() && dialect.first_number() == 1;
    has_digit_runs_ = rules.actions() - 1 + dialect.first_number() <= 9 &&
                      (are_players_columns || has_only(text_, "0123456789\"'"));
  }

  std::optional<Written> next() {
    std::optional<Side> side;
    while (at_ < text_.size()) {
      const std::size_t begin = at_;
      // Where pieces fall, b is a column.
      const bool takes_initials = !rules_.pieces_fall();
      if (take({"black", "黒", "●"}) || (takes_initials && take({"b:"}))) {
        side = Side::first;
      } else if (take({"white", "白"}) || (takes_initials && take({"w:"})) ||
                 (rules_.look().style == Style::discs && take({"○"}))) {
        side = Side::second;
      } else if (at_negative_number()) {
        throw InputError("{} is a score or another number, not a move; leave it out",
                         quote(text_.substr(at_, 1 + digits_from(at_ + 1))));
      } else if (std::optional<Written> move = take_move()) {
        move->text = text_.substr(begin, at_ - begin);
        move->side = side;
        return move;
      } else if (!take_move_number() && !take_separator()) {
        throw InputError(
            Remedy{is_digit(text_[at_]) ? "`count-from 0` or `count-from 1` takes numbers for cells"
                                        : ""},
            "cannot read {}; write moves like b2 or pass", quote(text_.substr(at_)));
      }
    }
    if (side) throw InputError("a colour has no move after it");
    return std::nullopt;
  }

 private:
  std::string_view rest() const { return std::string_view(text_).substr(at_); }

  bool take(std::initializer_list<std::string_view> words) {
    const auto* found = std::ranges::find_if(
        words, [&](std::string_view word) { return rest().starts_with(word); });
    if (found != words.end()) at_ += found->size();
    return found != words.end();
  }

  std::size_t digits_from(std::size_t from) const {
    std::size_t end = from;
    while (end < text_.size() && is_digit(text_[end])) ++end;
    return end - from;
  }

  int take_number(std::size_t digits) {
    at_ += digits;
    return parse_integer(text_.substr(at_ - digits, digits)).value_or(0);
  }

  bool at_move_number() const {
    const std::size_t end = at_ + digits_from(at_);
    return end > at_ && end - at_ <= 2 && end < text_.size() &&
           (text_[end] == '.' || text_[end] == ')');
  }

  // A dash between two moves joins them, but one that begins a word is a sign.
  bool at_negative_number() const {
    const bool begins_word = at_ == 0 || has_any(text_.substr(at_ - 1, 1), " \t\r\n,;:/[\"'");
    return begins_word && text_[at_] == '-' && digits_from(at_ + 1) > 0;
  }

  bool take_move_number() {
    if (!at_move_number()) return false;
    const int number = take_number(digits_from(at_));
    ++at_;
    // A spreadsheet may write 4453 as 4.453.
    const bool groups_thousands = digits_from(at_) == 3;
    while (take({"."})) continue;
    // Where digits are moves too, "3.3.2.4" must not pass for three numbers and one move.
    const bool is_in_order = number > std::exchange(last_number_, number);
    while (take({" ", "\t"})) continue;
    if (dialect_.takes_numbers_for_moves(rules_) &&
        (!is_in_order || groups_thousands || at_move_number() || rest().empty() ||
         text_.starts_with('[') || rest().starts_with(','))) {
      throw InputError(
          "'{}.' reads as a move number but is out of place; write columns without dots", number);
    }
    return true;
  }

  bool take_separator() {
    return take({" ", "\t", "\r", "\n", ",", ";", ":", "/", "->", "-", ">", "→", "⇒", "、", "[",
                 "]", "\"", "'"});
  }

  std::optional<Written> take_move() {
    static const std::string japanese_pass = fold("パス");
    Written move;
    move.is_pass = !rest().starts_with("-->") && take({"pass", "pa", "ps", "--", japanese_pass});
    if (move.is_pass) return move;

    const bool columns_suffice = rules_.pieces_fall();
    const char first = text_[at_];
    if (first >= 'a' && first <= 'z' && (digits_from(at_ + 1) > 0 || columns_suffice)) {
      move.column = first - 'a';
      if (const std::size_t digits = digits_from(++at_)) move.row = take_number(digits) - 1;
      return move;
    }
    if (!is_digit(first) || !dialect_.takes_numbers_for_moves(rules_)) return std::nullopt;
    // A spreadsheet or pandas may have written 2 as 2.0.
    const std::size_t digits = digits_from(at_);
    const bool has_decimals =
        rest().substr(digits).starts_with(".0") && digits_from(at_ + digits + 1) == 1;
    if (!has_decimals && at_move_number()) return std::nullopt;
    const std::string number(rest().substr(0, has_digit_runs_ ? 1 : digits));
    at_ += number.size() + (has_decimals && number.size() == digits ? 2 : 0);
    return move_numbered(number);
  }

  Written move_numbered(const std::string& number) const {
    if (text_.starts_with("[[") || text_.starts_with("[("))
      throw InputError("moves are not read as pairs of row and column; write one number for each");
    const int first = dialect_.first_number();
    const int action = parse_integer(number).value_or(INT32_MAX) - first;
    Written move;
    move.column = action;
    if (rules_.pieces_fall() && first == 1) return move;
    if (action < 0 || action >= rules_.actions()) {
      throw InputError("{} is not an action of {}, which has {} to {}", quote(number),
                       rules_.name(), first, rules_.actions() - 1 + first);
    }
    if (rules_.pieces_fall()) return move;
    const Geometry& board = rules_.geometry();
    const int cell = dialect_.renumber != nullptr ? dialect_.renumber(rules_, action) : action;
    return action == board.cells() ? Written{.is_pass = true}
                                   : Written{.column = board.column(cell), .row = board.row(cell)};
  }

  const Rules& rules_;
  const Dialect& dialect_;
  std::string text_;
  // Whether 4453 is four moves.
  bool has_digit_runs_ = false;
  std::size_t at_ = 0;
  int last_number_ = 0;
};

Written one_move(const Rules& rules, std::string_view text, const Dialect& dialect) {
  Scanner scanner(rules, text, dialect);
  const auto written = scanner.next();
  if (!written || scanner.next()) throw InputError("{} is not one move", quote(text));
  return *written;
}

Move resolve(const Rules& rules, const State& state, const Written& written) {
  const Geometry& board = rules.geometry();
  const MoveList legal = rules.moves(state.position);
  const auto refusal = [&](std::string_view cause) {
    return InputError("{} {}; the legal moves are {}", quote(written.text), cause,
                      join(move_names(rules, legal), ", "));
  };
  if (legal.empty()) throw InputError("{} comes after the end of the game", quote(written.text));
  if (written.side && *written.side != state.to_move) {
    throw InputError("{} is marked as {}'s, but {} is to move", quote(written.text),
                     side_name(rules, *written.side), side_name(rules, state.to_move));
  }
  if (written.is_pass) {
    if (!legal.contains(pass_move)) throw refusal("is not allowed while there is a move");
    return pass_move;
  }
  if (!board.contains(written.column, written.row.value_or(0))) throw refusal("is off the board");
  if (!written.row) {
    for (const Move move : legal) {
      if (board.column(move) == written.column) return move;
    }
    throw refusal(board.blocked() == 0 ? "is a full column" : "is a full or blocked column");
  }
  const int cell = board.cell(written.column, *written.row);
  if (has(state.position.occupied(), cell)) throw refusal("is a cell that is already taken");
  if (has(board.blocked(), cell)) throw refusal("is a blocked cell");
  if (!legal.contains(cell)) throw refusal("is not legal");
  return cell;
}

}  // namespace

std::vector<Move> parse_transcript(const Game& game, State state, std::string_view text,
                                   const Dialect& dialect) {
  if (game.cell_rules() == nullptr) return parse_named_moves(game, state, text, dialect);
  const Rules& rules = *game.cell_rules();
  std::vector<Move> moves;
  const auto play = [&](Move move) {
    moves.push_back(move);
    state = rules.play(state, move);
  };
  Scanner scanner(rules, text, dialect);
  int number = 1;
  try {
    // Some programs know that a game is over only once both sides have passed.
    int passes_after_end = 0;
    for (; const auto written = scanner.next(); ++number) {
      if (written->is_pass && rules.has_passes() && rules.status(state.position) == Status::over &&
          ++passes_after_end <= 2)
        continue;
      if (!written->is_pass && rules.status(state.position) == Status::pass) play(pass_move);
      play(resolve(rules, state, *written));
    }
  } catch (InputError& error) {
    error.prefix(fmt::format("move {}", number));
    throw;
  }
  return moves;
}

bool begins_with_move(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("[\"' \t\r\n"), text.size()));
  if (text.starts_with("1.")) text = trim(text.substr(2));
  if (text.size() > 2 && text[1] == ':') text.remove_prefix(2);
  const char letter = text.size() < 2 ? '\0' : static_cast<char>(text[0] | ' ');
  return letter >= 'a' && letter <= 'z' && text[1] >= '1' && text[1] <= '9' && letter != 'x' &&
         letter != 'o';
}

Move parse_move(const Game& game, const State& state, std::string_view text,
                const Dialect& dialect) {
  if (game.cell_rules() == nullptr) return parse_named_move(game, state, text, dialect);
  const Rules& rules = *game.cell_rules();
  return resolve(rules, state, one_move(rules, text, dialect));
}

std::optional<Move> parse_move_if_legal(const Game& game, const State& state, std::string_view text,
                                        const Dialect& dialect) {
  if (game.cell_rules() == nullptr) return find_named_move(game, state, text, dialect);
  const Rules& rules = *game.cell_rules();
  const Written written = one_move(rules, text, dialect);
  try {
    return resolve(rules, state, written);
  } catch (const InputError&) {
    if (!rules.geometry().contains(written.column, written.row.value_or(0))) throw;
    return std::nullopt;
  }
}

State replay(const Game& game, State state, const std::vector<Move>& moves) {
  for (const Move move : moves) state = game.play(state, move);
  return state;
}

}  // namespace plybase
