// PettingZoo: the observation of either agent. Its tic-tac-toe numbers the cells down the columns.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "notation/dialects/recoding.h"

namespace plybase {
namespace {

int pettingzoo_cell(const Rules& rules, int cell) {
  const bool is_by_columns = rules.look().style == Style::marks && rules.geometry().width() == 3 &&
                             rules.geometry().height() == 3;
  return is_by_columns ? cell % 3 * 3 + cell / 3 : cell;
}

void read_pettingzoo_keys(const nlohmann::json& object, Record& record) {
  const nlohmann::json mask = object.value("action_mask", nlohmann::json());
  record.observer_waits = mask.is_array() && mask.dump().find_first_of("1t") == std::string::npos;
  const nlohmann::json agent = object.value("agent", nlohmann::json());
  if (agent.is_string() && record[Record::player].empty()) record.fields[Record::player] = agent;
}

// Any agent can be asked for its observation, so it need not be the one to move.
bool observer_is_second(const Rules& rules, const Record& record) {
  // The agents are counted from 0 in Connect Four, and from 1 in tic-tac-toe.
  const int first_number = rules.pieces_fall() ? 0 : 1;
  for (const int seat : {0, 1}) {
    if (trim(record[Record::to_move]) == fmt::format("player_{}", first_number + seat))
      return seat == 1;
  }
  return record.observer_waits;
}

void translate_pettingzoo(const Rules& rules, const Record& record, BoardScan& scan) {
  // A board that it prints in letters stands as it is.
  const auto is_digit = [](const Letter& cell) { return is_one_of(cell.folded, U"012"); };
  if (scan.is_from_planes || std::ranges::all_of(scan.cells, is_digit))
    rearrange(scan, [&](int cell) { return pettingzoo_cell(rules, cell); });
  if (scan.is_from_planes && rules.counts_tell_turn()) {
    recode_from_observers_view(rules, scan, observer_is_second(rules, record));
  } else if (scan.is_from_planes) {
    recode_from_movers_view(rules, scan);
  }
}

}  // namespace

Dialect pettingzoo_dialect() {
  return {.name = "pettingzoo",
          .counts_actions = true,
          .resembles =
              [](const Record& given) { return std::ranges::count(given[Record::board], '[') > 9; },
          .read_keys = read_pettingzoo_keys,
          .board_of_planes = board_of_pairs,
          .is_no_side = [](std::string_view side) { return side.starts_with("player_"); },
          .translate = translate_pettingzoo,
          .renumber = pettingzoo_cell};
}

}  // namespace plybase
