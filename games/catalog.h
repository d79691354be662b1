// Games by name.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "games/rules.h"

namespace plybase {

using SharedRules = std::shared_ptr<const Rules>;

// Takes any spelling of a name; Rules::name() gives the one that files and reports use.
// Throws InputError, with the nearest name where there is one.
SharedRules make_game(std::string_view name, std::optional<char32_t> first_mark = std::nullopt);

bool is_built_in(std::string_view name);

// The forms of all names, for help texts.
std::string game_name_forms();

}  // namespace plybase
