#include "notation/formats/format.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "games/catalog.h"
#include "notation/board/board_scan.h"
#include "notation/rules_file.h"

namespace plybase {
namespace {

// The first that detects an entry has it.
const auto& formats() {
  static const std::array all = {json_format(),          sgf_format(),        ggf_format(),
                                 pgn_format(),           transcript_format(), array_format(),
                                 printed_board_format(), wthor_format()};
  return all;
}

const Format* format_of(std::string_view text, bool is_binary) {
  for (const Format& format : formats()) {
    if ((format.cut_bytes != nullptr) == is_binary && format.detect(text)) return &format;
  }
  return nullptr;
}

// A game that is named must be the record's own, but may add options to it.
void settle_game(Record& record, const std::string& own_game) {
  if (own_game.empty()) return;
  if (record[Record::game].empty()) {
    record.fields[Record::game] = own_game;
    return;
  }
  // Only the caller can tell what another name stands for.
  const auto full_name = [](const std::string& game) {
    return is_built_in(game) || is_rules_text(game) ? game_of_text(game)->name() : game;
  };
  const std::string own = full_name(own_game);
  const std::string named = full_name(record[Record::game]);
  if (!is_built_in(own) && is_rules_path(named)) return;
  const bool loses_option = own.ends_with("+misere") && !named.ends_with("+misere");
  if (split(own, '+')[0] != split(named, '+')[0] || loses_option)
    throw InputError("the record is of {}, not of {}", own, named);
}

void merge_into(Record& record, const Record& inner) {
  settle_game(record, inner.own_game.empty() ? inner[Record::game] : inner.own_game);
  record.fields[Record::board] = inner[Record::board];
  for (const Record::Column side : {Record::to_move, Record::player}) {
    if (!inner[side].empty()) record.fields[side] = inner[side];
  }
  if (record[Record::moves].empty()) record.stated_margin = inner.stated_margin;
  if (!inner[Record::moves].empty()) record.order = inner.order;
  record.put_moves_first(inner[Record::moves]);
  record.has_stated_game |= !inner[Record::game].empty();
  for (const auto& [name, text] : inner.tags) record.add_tag(name, text);
  record.komi = inner.komi;
  record.game_hint = inner.game_hint;
  record.is_in_no_dialect = inner.is_in_no_dialect;
  record.observer_waits |= inner.observer_waits;
}

std::string without_fences(const std::string& text) {
  if (text.find('\n') == std::string::npos || !is_markdown_fence(split(trim(text), '\n')[0]))
    return text;
  std::vector<std::string> lines = split(text, '\n');
  std::erase_if(lines, is_markdown_fence);
  return join(lines, "\n");
}

}  // namespace

const Format* text_format_of(std::string_view text) {
  return format_of(text, false);
}

const Format* binary_format_of(std::string_view first_byte) {
  return format_of(first_byte, true);
}

bool is_markdown_fence(std::string_view line) {
  line = trim(line);
  return (line.starts_with("```") || line.starts_with("~~~")) &&
         line.find_first_of(" ,[{") == std::string_view::npos;
}

void unwrap(Record& record, const Dialect& dialect) {
  settle_game(record, record.own_game);
  std::string& board = record.fields[Record::board];
  if (board.size() > max_position_bytes * 64) return;
  board = without_fences(board);
  // A JSON object's board may have a format of its own, which comes later in the table.
  for (const Format* last = nullptr; !board.empty();) {
    const Format* format = text_format_of(board);
    if (format == nullptr || format->parse == nullptr || (last != nullptr && format <= last))
      return;
    merge_into(record, format->parse(board, dialect));
    last = format;
  }
}

}  // namespace plybase
