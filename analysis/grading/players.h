// The built-in players, which need no other program or file.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "analysis/grading/agent.h"
#include "lookup/oracle.h"

namespace plybase {

constexpr std::string_view player_forms =
    "perfect, quickest, random, greedy, slips:P, depth:N[:WEIGHTS], playouts:N or mcts:N";

// `oracle` is asked for only by the players that need exact values. A player's decision depends on
// nothing but the position and the seed. Throws InputError.
std::unique_ptr<Agent> make_player(std::string_view name, const Game& rules,
                                   const std::function<Oracle&()>& oracle, std::uint64_t seed);

}  // namespace plybase
