#include "notation/record.h"

#include <utility>

#include "base/text.h"

namespace plybase {

Record Record::of(std::string game_name, std::string board_text, std::string side,
                  std::string transcript) {
  Record record;
  record.fields[game] = std::move(game_name);
  record.fields[board] = std::move(board_text);
  record.fields[to_move] = std::move(side);
  record.fields[moves] = std::move(transcript);
  return record;
}

void Record::settle_columns(bool has_q_column) {
  if (!has_position()) fields[board] = fields[state];
  move_is_action = fields[move].empty() && !fields[action].empty();
  if (move_is_action) fields[move] = fields[action];
  if (!fields[probability].empty()) return action_values.clear();
  if (has_q_column && !fields[move].empty()) action_values = {{fields[move], fields[q]}};
}

void Record::put_moves_first(std::string first_moves) {
  if (first_moves.empty()) return;
  std::string later = std::exchange(fields[moves], std::move(first_moves));
  if (!later.empty()) later_moves.insert(later_moves.begin(), std::move(later));
}

void Record::add_tag(std::string_view name, std::string_view text) {
  constexpr std::size_t most_tags = 100;
  if (!name.empty() && !text.empty() && tags.size() < most_tags) tags.emplace_back(name, text);
}

std::string plain_column_name(std::string_view name) {
  if (name.size() > 64) return "";
  return join(words_of(fold(printable(replace_all(std::string(trim(name)), "\n", " "))), " _-"),
              "");
}

std::optional<Record::Column> column_named(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, Record::Column>, 33> names = {{
      {"board", Record::board},
      {"position", Record::board},
      {"tomove", Record::to_move},
      {"side", Record::to_move},
      {"sidetomove", Record::to_move},
      {"turn", Record::to_move},
      {"player", Record::player},
      {"currentplayer", Record::player},
      {"activeplayer", Record::player},
      {"nextplayer", Record::player},
      {"playertomove", Record::player},
      {"mover", Record::player},
      {"toplay", Record::player},
      {"sidetoplay", Record::player},
      {"whoseturn", Record::player},
      {"next", Record::player},
      {"stm", Record::player},
      {"colour", Record::player},
      {"color", Record::player},
      {"game", Record::game},
      {"moves", Record::moves},
      {"move", Record::move},
      {"probability", Record::probability},
      {"prob", Record::probability},
      {"probs", Record::probability},
      {"p", Record::probability},
      {"weight", Record::weight},
      {"value", Record::value},
      {"state", Record::state},
      {"action", Record::action},
      {"q", Record::q},
      {"qvalue", Record::q},
      {"qvalues", Record::q},
  }};
  const std::string plain = plain_column_name(name);
  for (const auto& [known, column] : names) {
    if (plain == known) return column;
  }
  return std::nullopt;
}

}  // namespace plybase
