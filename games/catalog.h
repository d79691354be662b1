// Games by name.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "games/rules.h"

namespace plybase {

using SharedRules = std::shared_ptr<const Rules>;

// Throws InputError for a game without cells: "WHAT is for games on a board of cells, ...".
SharedRules require_cells(const SharedGame& game, std::string_view what);

// Takes any spelling of a name; Rules::name() gives the one that files and reports use.
// Throws InputError, with the nearest name where there is one.
SharedRules make_game(std::string_view name, std::optional<char32_t> first_mark = std::nullopt);

bool is_built_in(std::string_view name);

struct GameFamily {
  // The form of its names, with the options: "mnk-WxH-K[+wrap][+misere]".
  std::string names;
  std::string title;
  // The rules in a sentence.
  std::string description;
  // One of its games, as --game takes it.
  std::string example;
};

// The last stands for rules files.
std::vector<GameFamily> game_families();
// The forms of all names, for help texts.
std::string game_name_forms();

}  // namespace plybase
