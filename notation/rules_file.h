// Line games that a JSON object describes. docs/adding-a-game.md lists its keys.
#pragma once

#include <string>
#include <string_view>

#include "games/catalog.h"

namespace plybase {

bool is_rules_text(std::string_view game);
bool is_rules_path(std::string_view game);
// That of a graph file, which only the builder reads.
bool is_graph_path(std::string_view game);

// Whether a user's own game may have that name, and else what such a name is.
bool is_game_name(std::string_view name);
constexpr std::string_view game_name_rule =
    "up to 64 letters, digits and dashes with no dash first";

// The content of a rules file, which it has checked to be an object. Throws InputError or
// SystemError.
std::string read_rules_file(std::string_view path);

// From a built-in name or the text of a rules file, and so from any Game::identity(). It opens no
// file.
SharedGame game_of_text(std::string_view text, std::optional<char32_t> first_mark = std::nullopt);
// The same, or from the path of a rules file.
SharedGame load_game(std::string_view game, std::optional<char32_t> first_mark = std::nullopt);

}  // namespace plybase
