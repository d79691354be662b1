// What stands around a board and is no part of it.
#include <algorithm>
#include <array>

#include "base/errors.h"
#include "notation/board/board_scan.h"
#include "notation/transcript.h"

namespace plybase {
namespace {

// An OBF line is a board, a side, a semicolon and annotations.
void take_annotations(std::string& text, BoardScan& scan) {
  const std::size_t semicolon = text.find(';');
  if (semicolon == std::string::npos) return;
  const std::vector<std::string> words = words_of(text.substr(0, semicolon));
  const std::string tail = join(words_of(text.substr(semicolon), " \t\r\n;"), " ");
  const bool is_score = parse_real(tail) && (tail.size() < 5 || has_any(tail, "+-"));
  if (words.size() != 2 || words[0].size() < 9 || side_symbol(words[1]) == 0 ||
      !(is_score || has_any(tail, ":%")))
    return;
  scan.had_scores = has_any(tail, "0123456789");
  text.resize(semicolon);
}

// Anything else, such as moves, must not be dropped.
void check_after_side_phrase(std::string_view rest) {
  constexpr std::array harmless = {"x", "o", "*", "and", "must", "pass", "next"};
  for (const std::string_view word : cut(rest, " \t\r,;:.()")) {
    if (std::ranges::find(harmless, word) != harmless.end()) continue;
    throw InputError(Remedy{"moves go in `moves`"}, "unexpected {} after the side to move",
                     quote(word));
  }
}

// As TextArena prints them below its boards.
bool is_board_caption(std::string_view line) {
  return line.starts_with("valid moves:") || line.starts_with("available moves:") ||
         line.starts_with("no valid moves") || line.find("scores - black:") < line.size();
}

}  // namespace

std::optional<SidePhrase> find_side_phrase(std::string_view line) {
  const std::vector<std::string_view> words = cut(line, " \t\r=:,;()");
  const auto word = [&](std::size_t index) { return index < words.size() ? words[index] : ""; };
  const auto phrase = [&](std::string_view side, std::size_t first, std::size_t last) {
    const auto offset = [&](std::size_t index) -> std::size_t {
      return words[index].data() - line.data();
    };
    const SidePhrase found{side_symbol(side), offset(first), offset(last) + words[last].size()};
    return found.side != 0 ? std::optional(found) : std::nullopt;
  };
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    const std::string_view verb = word(i + 2).substr(0, word(i + 2).find('.'));
    if (words[i].ends_with("'s") && word(i + 1) == "turn")
      return phrase(words[i].substr(0, words[i].size() - 2), i, i + 1);
    if (words[i] == "next" && word(i + 1) == "move" && !verb.empty()) return phrase(verb, i, i + 2);
    if (word(i + 1) == "would" && verb == "move")
      return phrase(words[i], word(i - 2) == "game" ? i - 2 : i, i + 2);
    if (word(i + 1) != "to" || (verb != "move" && verb != "play")) continue;
    const bool follows_name =
        i > 0 && words[i].data()[words[i].size()] == ')' && side_symbol(words[i - 1]) != 0;
    return follows_name ? phrase(words[i - 1], i - 1, i + 2) : phrase(words[i], i, i + 2);
  }
  return std::nullopt;
}

BoardScan take_remarks(std::string& symbols) {
  BoardScan scan;
  take_annotations(symbols, scan);
  if (!has_any(symbols, "t\n")) return scan;
  bool has_rows = false;
  bool has_side_below = false;
  for (const std::string_view line : cut(symbols, "\n", true)) {
    const auto begin = symbols.begin() + (line.data() - symbols.data());
    if (trim(line).empty() && has_side_below) {
      // Our own output goes on with the answer.
      symbols.erase(begin, symbols.end());
      break;
    }
    std::size_t kept = line.size();
    if (const std::optional<SidePhrase> phrase = find_side_phrase(line)) {
      check_after_side_phrase(line.substr(phrase->end));
      scan.sides += phrase->side;
      kept = line.substr(0, phrase->begin).find_last_not_of(" \t,;:(") + 1;
      has_side_below = has_rows || kept > 0;
    }
    if (line.starts_with("valid moves:") || line.starts_with("no valid moves")) {
      for (const std::string_view word : cut(line, " \r,'[]")) {
        if (const std::optional<int> number = parse_integer(word))
          scan.listed_moves.push_back(*number);
      }
      scan.lists_moves = true;
    }
    if (is_board_caption(line) || (!has_rows && trim(line).ends_with(':'))) kept = 0;
    if (has_rows && begins_with_move(line))
      throw InputError(Remedy{"moves go in `moves`"}, "unexpected {} after the board", quote(line));
    has_rows = has_rows || !trim(line.substr(0, kept)).empty();
    std::fill(begin + static_cast<std::ptrdiff_t>(kept), begin + std::ssize(line), ' ');
  }
  return scan;
}

}  // namespace plybase
