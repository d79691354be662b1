// Othello games in PGN, as the WTHOR database is exported: tags in brackets, and then the moves.
#include <cctype>

#include "base/errors.h"
#include "base/text.h"
#include "notation/formats/format.h"
#include "notation/movetext.h"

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
class EndOfPgn {
 public:
  std::optional<std::size_t> operator()(std::string_view text) {
    if (text.size() == seen_) return std::nullopt;
    std::string_view line = text.substr(seen_ == 0 ? 0 : seen_ + 1);
    const bool is_blank = trim(line).empty();
    if (is_markdown_fence(line) ||
        (is_pgn(line) ? has_moves_ || is_past_tags_ : has_moves_ && is_blank && !filter_.is_open()))
      return seen_;
    is_past_tags_ = is_past_tags_ || (is_blank && !filter_.is_open());
    line = take_tags(line, [](std::string_view /*name*/, const std::string& /*value*/) {});
    has_moves_ = (!is_pgn(line) && !trim(filter_.main_line_of(line)).empty()) || has_moves_;
    seen_ = text.size();
    return std::nullopt;
  }

 private:
  MovetextFilter filter_;
  std::size_t seen_ = 0;
  bool has_moves_ = false;
  bool is_past_tags_ = false;
};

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

Format pgn_format() {
  return {.detect = is_pgn,
          .find_end = [](std::string_view /*first_line*/) { return EndFinder(EndOfPgn()); },
          .parse = read_pgn};
}

}  // namespace plybase
