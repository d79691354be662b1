#include "notation/record.h"

#include <algorithm>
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

void Record::settle_columns(Given given) {
  if (!has_position()) fields[board] = fields[state];
  move_is_action = fields[move].empty() && !fields[action].empty();
  if (move_is_action) fields[move] = fields[action];
  // Beside the agent's own move, the best is only a label.
  if (!given[move] && !given[action] && !given[q]) fields[move] = fields[best_move];
  if (!fields[probability].empty()) return action_values.clear();
  if (given[q] && action_values.empty() && !fields[move].empty())
    action_values = {{fields[move], fields[q]}};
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
  const bool is_ascii = std::ranges::all_of(name, [](char byte) { return byte >= ' '; });
  std::string plain = fold(is_ascii ? name : printable(join(words_of(name, "\t\r\n"), "")));
  std::erase_if(plain, [](char byte) { return byte == ' ' || byte == '_' || byte == '-'; });
  return plain;
}

std::optional<Record::Column> column_named(std::string_view name) {
  static const std::vector<std::pair<Record::Column, std::vector<std::string_view>>> all = {
      {Record::board, {"board", "position"}},
      {Record::to_move, {"tomove", "side", "sidetomove", "turn"}},
      {Record::player,
       {"player", "currentplayer", "activeplayer", "nextplayer", "playertomove", "mover", "toplay",
        "sidetoplay", "whoseturn", "next", "stm", "colour", "color"}},
      {Record::game, {"game"}},
      {Record::moves, {"moves"}},
      {Record::move, {"move"}},
      {Record::best_move, {"bestmove"}},
      {Record::probability, {"probability", "prob", "probs", "p"}},
      {Record::weight, {"weight"}},
      {Record::value, {"value"}},
      {Record::state, {"state"}},
      {Record::action, {"action"}},
      {Record::q, {"q", "qvalue", "qvalues"}}};
  const std::string plain = plain_column_name(name);
  for (const auto& [column, names] : all) {
    if (std::ranges::find(names, plain) != names.end()) return column;
  }
  return std::nullopt;
}

}  // namespace plybase
