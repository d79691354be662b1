#include "notation/formats/format.h"

#include <array>

#include "notation/grammar/symbols.h"
#include "notation/rules_file.h"
#include "notation/transcript.h"

namespace plybase {
namespace {

// A game's moves alone, as in the XOT lists: f5d6c5
Record read_bare_transcript(std::string_view text, const Dialect& /*dialect*/) {
  Record game = Record::of("", "", "", std::string(text));
  game.game_hint = Record::GameHint::any_that_fits;
  return game;
}

const Format transcript_format = {begins_with_move, nullptr, read_bare_transcript};

// The first that detects an entry has it.
constexpr std::array formats = {&object_format, &ggf_format, &pgn_format, &transcript_format};

// A game that is named must be the record's own, but may add options to it.
void settle_game(Record& record, const std::string& own_game) {
  if (own_game.empty()) return;
  if (record[Record::game].empty()) {
    record.fields[Record::game] = own_game;
    return;
  }
  // Only the caller can tell what another name stands for.
  const auto full_name = [](const std::string& game) {
    return is_reserved(game) || is_rules_text(game) ? game_of_text(game)->name() : game;
  };
  const std::string own = full_name(own_game);
  const std::string named = full_name(record[Record::game]);
  if (!is_reserved(own) && is_rules_path(named)) return;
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
  record.own_dialect = inner.own_dialect;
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

const Format* format_of(std::string_view text) {
  for (const Format* format : formats) {
    if (format->detect(text)) return format;
  }
  return nullptr;
}

bool is_markdown_fence(std::string_view line) {
  line = trim(line);
  return (line.starts_with("```") || line.starts_with("~~~")) && !has_any(line, " ,[{");
}

void unwrap(Record& record, const Dialect& dialect) {
  settle_game(record, record.own_game);
  std::string& board = record.fields[Record::board];
  board = without_fences(board);
  // An object's board may have a format of its own, which comes later in the table.
  for (const Format* format : formats) {
    if (format->detect(board)) merge_into(record, format->parse(board, dialect));
  }
}

}  // namespace plybase
