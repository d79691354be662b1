#include <algorithm>
#include <chrono>

#include "base/errors.h"
#include "base/text.h"
#include "base/units.h"
#include "builder/build.h"
#include "builder/cpu/kernels.h"
#include "schema/sql.h"
#include "terminal/arguments.h"
#include "terminal/console.h"
#include "terminal/meter.h"

namespace plybase {
namespace {

Usage usage() {
  return {
      "plybase-build [GAME...] [OPTION...]",
      "Solves every position of each game and writes the values into one SQLite file.\n"
      "With no game it builds tictactoe and othello-4x4. An existing Plybase file keeps its other\n"
      "games. A build that was stopped goes on where it was when you run the same command "
      "again.\n\n"
      "Games, of up to 32 cells, or 64 for a book:\n  " +
          replace_all(game_name_forms(), ", ", "\n  "),
      {
          {"output,o", "FILE", "the database (default plybase.sqlite); .zst compresses it"},
          {"layout", "rows|packed", "rows has SQL views, packed is small (default: by size)"},
          {"values", "all|minimax", "minimax leaves the random-play values out"},
          {"horizon", "N", "leave out positions with N or fewer empty cells"},
          {"book", "N", "an opening book: score and distance for the first N placements"},
          {"threads", "N", "default: all cores"},
          {"memory", "SIZE", "such as 500M or 4G (default: what is available)"},
          {"quiet,q", "", "print nothing but errors"},
      },
      {"plybase-build", "plybase-build othello-5x4 connect4-5x4 -o games.sqlite",
       "plybase-build othello-6x4 --horizon 6 -o othello.sqlite",
       "plybase-build connect4-6x6 --book 4"}};
}

BuildRequest read_request(const Arguments& arguments) {
  BuildRequest request;
  std::vector<std::string> names = arguments.positional();
  if (names.empty()) names = {"tictactoe", "othello-4x4"};
  for (const std::string& name : names) {
    const SharedRules game = make_game(name);
    const auto is_same = [&](const SharedRules& other) { return other->name() == game->name(); };
    if (std::ranges::none_of(request.games, is_same)) request.games.push_back(game);
  }
  request.output = arguments.text("output").value_or("plybase.sqlite");
  if (const auto layout = arguments.choice("layout", {"rows", "packed"})) {
    request.layout = *layout == "rows" ? Layout::rows : Layout::packed;
  }
  request.with_random_values = arguments.choice("values", {"all", "minimax"}) != "minimax";
  request.horizon = arguments.integer("horizon", 0, max_horizon);
  request.threads = arguments.integer("threads", 1, 1024);
  request.memory = arguments.size("memory");
  request.book = arguments.integer("book", 0, max_cells);
  if (request.book && (request.horizon || request.layout == Layout::rows ||
                       arguments.choice("values", {"all", "minimax"}) == "all")) {
    throw InputError(
        "a book is packed, has minimax values and ends where --book says; leave out --horizon, "
        "--layout and --values");
  }
  return request;
}

void summarise(const std::vector<GameInfo>& games, const Path& output, double seconds) {
  for (const GameInfo& game : games) {
    tell(fmt::format("{}: {}, {} layout, digest {}", game.rules->name(),
                     counted(game.classes(), "class"), layout_name(game.layout), game.digest));
  }
  tell(fmt::format("wrote {} ({}) in {}; peak memory {}, {} kernels", printable(output.string()),
                   byte_size(std::filesystem::file_size(output)), duration(seconds),
                   byte_size(peak_memory()), kernels::instruction_set()));
}

int run(const std::vector<std::string>& words) {
  tune_sqlite_for_program();
  const Arguments arguments(words, usage());
  if (arguments.has("help") || arguments.has("version")) {
    print(arguments.has("help") ? help_text(usage()) : "plybase-build " PLYBASE_VERSION "\n");
    return 0;
  }
  const BuildRequest request = read_request(arguments);
  const auto start = std::chrono::steady_clock::now();
  say_when_stopped("\nplybase-build: stopped; the same command goes on from its checkpoints\n");
  const auto progress = arguments.has("quiet") ? std::make_unique<Progress>() : progress_meter();
  const std::vector<GameInfo> games = build(request, *progress);
  progress->finish();
  if (!arguments.has("quiet")) summarise(games, request.output, seconds_since(start));
  return 0;
}

}  // namespace
}  // namespace plybase

int main(int argc, char** argv) {
  return plybase::run_program("plybase-build", argc, argv, plybase::run);
}
