// Othello games in PGN, as the WTHOR database is exported: tags in brackets, and then the moves.
#include <cctype>

#include "base/errors.h"
#include "base/text.h"
#include "notation/formats/format.h"

namespace plybase {
namespace {

// "33-31", "1/2-1/2" or "*".
bool is_pgn_result(std::string_view word) {
  return word == "*" || (word.find('-') != std::string_view::npos &&
                         word.find_first_not_of("0123456789/-") == std::string_view::npos &&
                         word.front() != '-' && word.back() != '-');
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
  if (!text.starts_with('[')) return false;
  std::size_t end = 1;
  while (end < text.size() &&
         (std::isalnum(static_cast<unsigned char>(text[end])) != 0 || text[end] == '_'))
    ++end;
  return end > 2 && std::isupper(static_cast<unsigned char>(text[1])) != 0 &&
         text.substr(end).starts_with(" \"");
}

// A game ends before a blank line that follows its moves, or before the next game's tags.
EndFinder find_end_of_pgn(std::string_view first_line) {
  return [seen = first_line.size(), has_moves = !trim(first_line).ends_with(']'),
          is_past_tags = false](std::string_view text) mutable -> std::optional<std::size_t> {
    if (text.size() == seen) return std::nullopt;
    const std::string_view line = trim(text.substr(seen));
    if (is_markdown_fence(line) ||
        (is_pgn(line) ? has_moves || is_past_tags : has_moves && line.empty()))
      return seen;
    is_past_tags = !is_pgn(line);
    has_moves = has_moves || (is_past_tags && !line.empty());
    seen = text.size();
    return std::nullopt;
  };
}

Record read_pgn(std::string_view text, const Dialect& /*dialect*/) {
  Record game;
  game.game_hint = Record::GameHint::othello;
  for (text = trim(text); is_pgn(text);) {
    const std::size_t end = text.find("\"]");
    if (end == std::string_view::npos || text.substr(0, end).find('\n') != std::string::npos)
      throw InputError("the PGN tag {} is not closed", quote(split(text, '\n')[0]));
    if (text.starts_with("[FEN "))
      throw InputError("the PGN game starts from a FEN position, which is not read");
    if (text.starts_with("[Result \"")) game.stated_margin = margin_of(text.substr(9, end - 9));
    if (const std::size_t blank = text.find(' '); end > blank + 1) {
      const std::string quoted(text.substr(blank + 2, end - blank - 2));
      game.add_tag(text.substr(1, blank - 1),
                   replace_all(replace_all(quoted, "\\\"", "\""), "\\\\", "\\"));
    }
    text = trim(text.substr(end + 2));
  }
  std::string moves;
  for (std::size_t open = 0; !text.empty();) {
    moves.append(text.substr(0, open = text.find('{'))) += ' ';
    if (open == std::string_view::npos) break;
    const std::size_t close = text.find('}', open);
    if (close == std::string_view::npos)
      throw InputError("a comment in the PGN game is not closed");
    text.remove_prefix(close + 1);
  }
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

Format pgn_format() {
  return {.detect = is_pgn, .find_end = find_end_of_pgn, .parse = read_pgn};
}

}  // namespace plybase
