// Games by name.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "games/rules.h"

namespace plybase {

using SharedRules = std::shared_ptr<const Rules>;

// Throws InputError for any other game: "WHAT is for the m,n,k games, ...".
SharedRules require_cells(const SharedGame& game, std::string_view what);

// Takes any spelling of a name; Game::name() gives the one that files and reports use.
// Throws InputError, with the nearest name where there is one.
SharedGame make_any_game(std::string_view name, std::optional<char32_t> first_mark = std::nullopt);
// The same for a game of placements.
SharedRules make_game(std::string_view name, std::optional<char32_t> first_mark = std::nullopt);
// See Rules::stated_first_mark().
SharedGame with_first_mark(std::unique_ptr<Game> game, std::optional<char32_t> first_mark);

bool is_built_in(std::string_view name);
// Whether no user's game may have that name. The other built-in names give way to a database's own.
bool is_reserved(std::string_view name);

struct GameFamily {
  // The form of its names, with the options: "mnk-WxH-K[+wrap][+misere]".
  std::string names;
  std::string title;
  // The rules in a sentence, and perhaps another on the letters in its names.
  std::string description;
  // One of its games, as --game takes it.
  std::string example;
  // Games to offer, from small to large, and the first moves of the example for its picture.
  std::vector<std::string> sizes;
  std::string opening;
};

// The last stands for rules files.
std::vector<GameFamily> game_families();
// The forms of all names, for help texts.
std::string game_name_forms();

}  // namespace plybase
