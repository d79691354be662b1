// Othello games in PGN, as the WTHOR database is exported: tags in brackets, and then the moves.
#include "notation/formats/format.h"
#include "notation/grammar/symbols.h"
#include "notation/transcript.h"

namespace plybase {
namespace {

// Finds the moves among comments, annotations and variations. It is given a game's lines in order.
struct MovetextFilter {
  bool is_in_comment = false;
  bool follows_move = false;
  int variations = 0;

  bool is_open() const { return is_in_comment || variations > 0; }

  std::string main_line_of(std::string_view line) {
    std::string kept;
    if (!is_in_comment && line.starts_with('%')) return kept;
    for (bool is_in_glyph = false; const char byte : line) {
      if (byte == ';' && !is_in_comment) break;
      const bool was_open = is_open();
      is_in_glyph = byte == '$' || (is_in_glyph && byte >= '0' && byte <= '9');
      is_in_comment = is_in_comment ? byte != '}' : byte == '{';
      // A variation stands for the move before it.
      if (!is_in_comment && byte == '(' && (variations > 0 || follows_move)) ++variations;
      if (!is_in_comment && byte == ')' && variations > 0) --variations;
      kept += was_open || is_open() || is_in_glyph || byte == '!' || byte == '?' ? ' ' : byte;
      if (!trim({&kept.back(), 1}).empty()) follows_move = byte != '.';
    }
    return kept;
  }

  void check_closed() const {
    if (is_open())
      throw InputError("a {} in the PGN game is not closed",
                       is_in_comment ? "comment" : "variation");
  }
};

// "33-31", "1/2-1/2" or "*".
bool is_pgn_result(std::string_view word) {
  return word == "*" || (has_only(word, "0123456789/-") && cut(word, "-").size() == 2);
}

// Of "33-31", but not of "1-0", which only says who won.
std::optional<double> margin_of(std::string_view result) {
  const std::vector<std::string> discs = split(result, '-');
  const auto black = parse_integer(discs.front());
  const auto white = parse_integer(discs.back());
  if (discs.size() != 2 || !black || !white || std::max(*black, *white) < 2) return std::nullopt;
  return static_cast<double>(*black) - *white;
}

// As [Event "x"] begins.
bool is_pgn(std::string_view text) {
  text = trim(text);
  const std::size_t end = text.starts_with('[') ? text.find_first_of(" ,]") : 0;
  return end > 2 && end < text.size() && text[1] >= 'A' && text[1] <= 'Z' &&
         text.substr(end).starts_with(" \"");
}

// Takes the tags off the start of a line, and gives each to `take`. It stops at one that is not
// closed.
template <class Take>
std::string_view take_tags(std::string_view line, Take take) {
  while (is_pgn(line)) {
    const std::string_view tag = trim(line);
    const std::size_t blank = tag.find(' ');
    std::string value;
    std::size_t at = blank + 2;
    // Exports often leave the quotation marks within a name unescaped.
    for (; at < tag.size() && !(tag[at] == '"' && trim(tag.substr(at + 1)).starts_with(']'));
         ++at) {
      const std::string_view pair = tag.substr(at, 2);
      value += pair == "\\\"" || pair == "\\\\" ? tag[++at] : tag[at];
    }
    if (at >= tag.size()) break;
    take(tag.substr(1, blank - 1), value);
    line = tag.substr(tag.find(']', at) + 1);
  }
  return line;
}

// A game ends before a blank line that follows its moves, or before the next game's tags.
std::size_t length_of_pgn(LineReader& ahead) {
  MovetextFilter filter;
  bool has_moves = false;
  bool is_past_tags = false;
  std::size_t at = 0;
  while (const std::optional<std::string_view> line = ahead.peek_line(at)) {
    const bool is_gap = trim(*line).empty() && !filter.is_open();
    if (is_markdown_fence(*line) ||
        (is_pgn(*line) ? has_moves || is_past_tags : has_moves && is_gap))
      break;
    is_past_tags = is_past_tags || is_gap;
    const std::string_view rest = take_tags(*line, [](auto /*name*/, const auto& /*value*/) {});
    has_moves = (!is_pgn(rest) && !trim(filter.main_line_of(rest)).empty()) || has_moves;
    at = ahead.end_of_line(at) + 1;
  }
  return at - 1;
}

Record read_pgn(std::string_view text, const Dialect& /*dialect*/) {
  Record game;
  game.game_hint = Record::GameHint::othello;
  const auto add_tag = [&](std::string_view name, const std::string& value) {
    if (name == "FEN")
      throw InputError("the PGN game starts from a FEN position, which is not read");
    if (name == "Result") game.stated_margin = margin_of(value);
    game.add_tag(name, value);
  };
  MovetextFilter filter;
  std::string moves;
  for (const std::string& whole : split(text, '\n')) {
    std::string_view line = whole;
    if (moves.empty() && !filter.is_open() && is_pgn(line = take_tags(line, add_tag)))
      throw InputError("the PGN tag {} is not closed", quote(trim(line)));
    if (const std::string kept = filter.main_line_of(line); !trim(kept).empty())
      moves.append(kept) += ' ';
  }
  filter.check_closed();
  if (moves.find('[') != std::string::npos)
    throw InputError("a tag follows the PGN game's moves; several games go in a file");
  std::vector<std::string> words = words_of(moves, " \t\r\n");
  if (!words.empty() && is_pgn_result(words.back())) {
    if (!game.stated_margin) game.stated_margin = margin_of(words.back());
    words.pop_back();
  }
  if (words.empty()) throw InputError("the PGN game has no moves");
  game.fields[Record::moves] = join(words, " ");
  return game;
}

}  // namespace

const Format pgn_format = {is_pgn, length_of_pgn, read_pgn};

std::string without_pgn_remarks(std::string transcript) {
  if (!trim(transcript).starts_with("1.")) return transcript;
  MovetextFilter filter;
  std::string moves;
  for (const std::string_view line : cut(transcript, "\n")) {
    const std::string kept = filter.main_line_of(line);
    moves.append(kept) += ' ';
    if (!line.substr(kept.size()).starts_with(';')) continue;
    // Without tags, nothing says that "1. f5 d6; 2. c3" is PGN.
    const std::string_view after = trim(line.substr(kept.size() + 1));
    const bool number_follows =
        has_any(after, ".") && parse_integer(after.substr(0, after.find('.')));
    if (after.empty() || (!number_follows && (kept.empty() || kept.ends_with(' ')))) continue;
    throw AmbiguousInput(
        "the ';' before {} may begin a comment, as in PGN, or stand between moves; put a comment "
        "in braces, and blanks between moves",
        quote(after));
  }
  filter.check_closed();
  return moves;
}

}  // namespace plybase
