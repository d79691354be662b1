#include "notation/movetext.h"

#include "base/errors.h"
#include "base/text.h"

namespace plybase {
namespace {

// Without tags, nothing says that "1. f5 d6; 2. c3" is PGN.
void refuse_semicolon_between_moves(std::string_view before, std::string_view after) {
  const std::size_t digits = trim(after).find_first_not_of("0123456789");
  const bool number_follows =
      digits != 0 && digits != std::string_view::npos && trim(after)[digits] == '.';
  if (trim(after).empty() || (!number_follows && (before.empty() || before.ends_with(' ')))) return;
  throw AmbiguousInput(
      "the ';' before {} may begin a comment, as in PGN, or stand between moves; put a comment in "
      "braces, and blanks between moves",
      quote(trim(after)));
}

}  // namespace

std::string MovetextFilter::main_line_of(std::string_view line) {
  std::string kept;
  if (!is_in_comment_ && line.starts_with('%')) return kept;
  bool is_in_glyph = false;
  for (const char byte : line) {
    const bool was_open = is_open();
    is_in_glyph = byte == '$' || (is_in_glyph && byte >= '0' && byte <= '9');
    if (is_in_comment_) {
      is_in_comment_ = byte != '}';
    } else if (byte == ';') {
      break;
    } else {
      is_in_comment_ = byte == '{';
      // A variation stands for the move before it.
      if (byte == '(' && (variations_ > 0 || follows_move_)) ++variations_;
      if (byte == ')' && variations_ > 0) --variations_;
    }
    kept += was_open || is_open() || is_in_glyph || byte == '!' || byte == '?' ? ' ' : byte;
    if (!trim(std::string_view(&kept.back(), 1)).empty()) follows_move_ = byte != '.';
  }
  return kept;
}

void MovetextFilter::check_closed() const {
  if (is_open())
    throw InputError("a {} in the PGN game is not closed",
                     is_in_comment_ ? "comment" : "variation");
}

std::string without_pgn_remarks(std::string_view transcript) {
  if (!trim(transcript).starts_with("1.")) return std::string(transcript);
  MovetextFilter filter;
  std::string moves;
  for (const std::string& line : split(transcript, '\n')) {
    const std::string kept = filter.main_line_of(line);
    if (kept.size() < line.size() && line[kept.size()] == ';')
      refuse_semicolon_between_moves(kept, std::string_view(line).substr(kept.size() + 1));
    moves.append(kept) += ' ';
  }
  filter.check_closed();
  return moves;
}

}  // namespace plybase
