// What the unit tests share.
#pragma once

#include <functional>
#include <random>
#include <string>
#include <vector>

#include "builder/build.h"
#include "lookup/database.h"

namespace plybase {

// A folder that is removed with all that is in it.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  Path operator/(const std::string& name) const { return path_ / name; }

 private:
  Path path_;
};

// Builds one game into a new file, and opens that.
Database build_database(const Path& file, const std::string& game, Layout layout,
                        std::optional<int> horizon = std::nullopt,
                        std::optional<int> threads = std::nullopt);
Database build_database(const BuildRequest& request);

// From a name or the text of rules.
SharedRules placement_game(const std::string& text);

// The states of one random game, from the start to the end or for 200 moves.
std::vector<State> random_game(const Game& rules, std::mt19937_64& random);

// The message of the InputError that `action` throws, or "accepted".
std::string refusal(const std::function<void()>& action);

// Whether score and distance are equal, and the random-play values as close as the packed layout
// promises.
bool agree_when_rounded(const Values& exact, const Values& rounded);

// Each problem that `verify` finds, as "BOARD: problem".
std::vector<std::string> problems_in(Database& database,
                                     std::optional<std::uint64_t> memory = std::nullopt);

State read_state(const Game& rules, const std::string& text, const std::string& side = {});

}  // namespace plybase
