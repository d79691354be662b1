#include "builder/build.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include "builder/walk/forward.h"
#include "builder/publishing/publish.h"
#include "builder/storage/solve.h"
#include "builder/walk/tally.h"
#include "base/errors.h"
#include "base/text.h"
#include "schema/game_table.h"

namespace plybase {
namespace {

// Counted in orientations, which the forward pass knows and which are close to the positions.
constexpr std::uint64_t usual_rows_limit = 200'000;
constexpr std::uint64_t rows_limit = 20'000'000;

void check_request(const BuildRequest& request) {
  for (const Game& game : request.games) {
    const Geometry& board = game->geometry();
    if (board.cells() > max_stored_cells) {
      throw LimitError(
          "{} has {} cells, and the builder handles up to {}; plybase search works on "
          "larger boards",
          game->name(), board.cells(), max_stored_cells);
    }
    if (request.horizon >= board.empties(game->start())) {
      throw InputError("--horizon {} leaves out every position of {}, whose start has {}",
                       *request.horizon, game->name(),
                       counted(board.empties(game->start()), "empty cell"));
    }
  }
}

// All that the content of the job's files depends on. The version covers the checkpoints' own
// format.
std::string describe_job(const BuildRequest& request) {
  std::string text = fmt::format("{} {} {} {}", PLYBASE_VERSION,
                                 request.layout ? layout_name(*request.layout) : "auto",
                                 request.with_random_values, request.horizon.value_or(-1));
  for (const Game& game : request.games) text += " " + game->name();
  return text;
}

void choose_layout(GameInfo& game, const BuildRequest& request,
                   const std::vector<LayerSize>& sizes) {
  std::uint64_t orientations = 0;
  for (const LayerSize& size : sizes) orientations += size.orientations;
  game.layout =
      request.layout.value_or(orientations <= usual_rows_limit ? Layout::rows : Layout::packed);
  if (game.layout == Layout::rows && orientations > rows_limit) {
    throw LimitError(
        "{} has about {} positions, and the rows layout holds up to {}; use --layout packed",
        game.rules->name(), with_commas(orientations), with_commas(rows_limit));
  }
}

std::size_t bytes_per_value(Layout layout, bool has_random_values) {
  if (layout == Layout::rows) return sizeof(DoubleTally);
  return has_random_values ? sizeof(SingleTally) : sizeof(MinimaxTally);
}

void build_game(GameInfo& game, const BuildRequest& request, const Workspace& workspace,
                std::uint64_t budget, Progress& progress) {
  const Rules& rules = *game.rules;
  const Checkpoints checkpoints(workspace.folder() / rules.name(),
                                describe_job(request) + " " + rules.name());
  const auto plan_for = [&](Layout layout) {
    return MemoryPlan(rules, budget, tbb::this_task_arena::max_concurrency(),
                      bytes_per_value(layout, game.has_random_values));
  };
  const std::vector<LayerSize> sizes =
      find_layers(rules, checkpoints, plan_for(Layout::packed), progress);
  choose_layout(game, request, sizes);
  for (const LayerSize& size : sizes) {
    const auto pieces = static_cast<int>(size.pieces);
    if (!game.is_past_horizon(pieces)) {
      game.layers.push_back({pieces, size.classes, size.orientations});
    }
  }
  plan_for(game.layout).check_backward(sizes);
  if (game.layout == Layout::rows) {
    plan_for(game.layout).check_rows(sizes);
    solve_into_rows(game, sizes, checkpoints, workspace, progress);
  } else {
    solve_into_blocks(game, sizes, checkpoints, workspace, progress);
  }
  checkpoints.remove();
}

}  // namespace

std::vector<GameInfo> build(const BuildRequest& request, Progress& progress) {
  check_request(request);
  const Path output = resolve_links(request.output);
  check_output(output);
  const std::uint64_t budget = std::min(request.memory.value_or(UINT64_MAX), available_memory());
  const int threads =
      request.threads.value_or(threads_within(budget, tbb::info::default_concurrency()));
  const tbb::global_control most_threads(tbb::global_control::max_allowed_parallelism, threads);

  Workspace workspace(output, describe_job(request));
  std::vector<GameInfo> games = read_games(workspace.database());
  if (!games.empty()) progress.note("resuming after " + games.back().rules->name());
  try {
    while (games.size() < request.games.size()) {
      GameInfo game;
      game.id = std::ssize(games) + 1;
      game.rules = request.games[games.size()];
      game.has_random_values = request.with_random_values;
      game.horizon = request.horizon;
      tbb::task_arena(threads).execute(
          [&] { build_game(game, request, workspace, budget, progress); });
      games.push_back(game);
    }
    publish(workspace, output, request.output.extension() == ".zst");
  } catch (const LimitError&) {
    // The same command would only fail again.
    workspace.remove();
    throw;
  } catch (const NotEnoughMemory&) {
    // Keys are quick to find again, but solved layers are worth keeping for a run with more memory.
    if (workspace.database().integer("SELECT count(*) FROM layer_rows") == 0) workspace.remove();
    throw;
  }
  workspace.remove();
  return games;
}

}  // namespace plybase
