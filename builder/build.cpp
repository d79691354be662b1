#include "builder/build.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "base/errors.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/threads.h"
#include "builder/book/book.h"
#include "builder/publishing/publish.h"
#include "builder/storage/solve.h"
#include "builder/walk/forward.h"
#include "builder/walk/tally.h"
#include "schema/game_table.h"

namespace plybase {
namespace {

// Counted in orientations, which the forward pass knows and which are close to the positions.
constexpr std::uint64_t usual_rows_limit = 200'000;
constexpr std::uint64_t rows_limit = 20'000'000;
// The forward pass finds so many in about a second.
constexpr std::uint64_t classes_found_in_moments = 50'000'000;

void check_request(const BuildRequest& request) {
  for (const SharedRules& game : request.games) {
    const Geometry& board = game->geometry();
    if (board.cells() > max_stored_cells && !request.book) {
      throw LimitError(Remedy{"`book N` stores the opening of a larger board"},
                       "{} has {} cells, and the builder solves a whole game of up to {}",
                       game->name(), board.cells(), max_stored_cells);
    }
    if (request.horizon >= board.empties(game->start())) {
      throw InputError(Remedy{"give a smaller `horizon`"},
                       "a horizon of {} leaves out every position of {}, whose start has {}",
                       *request.horizon, game->name(),
                       counted(board.empties(game->start()), "empty cell"));
    }
  }
}

// All that the content of the job's files depends on.
std::string describe_job(const BuildRequest& request) {
  std::string text = fmt::format("{} {} {} {}", PLYBASE_VERSION,
                                 request.layout ? layout_name(*request.layout) : "auto",
                                 request.with_random_values, request.horizon.value_or(-1));
  if (request.book) text += fmt::format(" book {}", *request.book);
  for (const SharedRules& game : request.games) text += " " + game->name();
  return text;
}

std::uint64_t total_of(const std::vector<LayerSize>& sizes, std::uint64_t LayerSize::*figure) {
  std::uint64_t total = 0;
  for (const LayerSize& size : sizes) total += size.*figure;
  return total;
}

Layout choose_layout(const Rules& rules, const BuildRequest& request,
                     const std::vector<LayerSize>& sizes) {
  const std::uint64_t orientations = total_of(sizes, &LayerSize::orientations);
  if (request.layout == Layout::rows && orientations > rows_limit) {
    throw LimitError(Remedy{"use `layout packed`"},
                     "{} has more than {} positions, the most that the rows layout holds",
                     rules.name(), with_commas(rows_limit));
  }
  return request.layout.value_or(orientations <= usual_rows_limit ? Layout::rows : Layout::packed);
}

std::size_t bytes_per_value(Layout layout, bool has_random_values) {
  if (layout == Layout::rows) return sizeof(DoubleTally);
  return has_random_values ? sizeof(SingleTally) : sizeof(MinimaxTally);
}

// A game whose positions are found, and which is known to fit.
struct PlannedGame {
  GameInfo game;
  Checkpoints checkpoints;
  std::vector<LayerSize> sizes;
};

class Job {
 public:
  Job(const BuildRequest& request, Workspace& workspace, std::uint64_t budget, Progress& progress)
      : request_(request), workspace_(workspace), budget_(budget), progress_(progress) {}

  // Every game is planned before any is solved, so that a refusal wastes no solve.
  std::vector<GameInfo> run() {
    std::vector<GameInfo> games = read_games(workspace_.database()).known;
    if (!games.empty()) progress_.note("resuming after " + games.back().rules->name());
    std::vector<PlannedGame> planned;
    std::vector<BookLayers> books;
    try {
      for (std::size_t index = games.size(); index < request_.games.size(); ++index) {
        if (request_.book) {
          books.push_back(find_book_layers(*request_.games[index], *request_.book));
        } else {
          planned.push_back(plan(index));
        }
      }
    } catch (const LimitError&) {
      tidy_after_refusal();
      throw;
    } catch (const NotEnoughMemory&) {
      tidy_after_refusal();
      throw;
    }
    for (const BookLayers& layers : books) games.push_back(build_book(games.size(), layers));
    for (auto& [game, checkpoints, sizes] : planned) {
      const auto solve = game.layout == Layout::rows ? solve_into_rows : solve_into_blocks;
      solve(game, sizes, checkpoints, workspace_, progress_);
      // From here on, the workspace's database is the only copy of this work.
      if (total_of(sizes, &LayerSize::classes) > classes_found_in_moments) workspace_.sync();
      checkpoints.remove();
      games.push_back(game);
    }
    return games;
  }

 private:
  GameInfo build_book(std::size_t index, const BookLayers& layers) {
    const Rules& rules = *request_.games[index];
    GameInfo game{static_cast<std::int64_t>(index) + 1, request_.games[index], Layout::packed,
                  false};
    const int empties_left = rules.geometry().empties(rules.start()) - request_.book.value();
    if (empties_left > 0) game.horizon = empties_left - 1;
    // The program and the book's positions need memory beside the table.
    const std::uint64_t table = std::min(request_.memory.value_or(budget_ / 4), budget_);
    const std::uint64_t beside =
        std::min<std::uint64_t>(table / 2, (24 << 20) + layers.back().size() * 256);
    const bool is_quick = make_exact_solver(rules)->least_seconds(layers.back().front()) *
                              static_cast<double>(layers.back().size()) <
                          1;
    solve_book(game, layers, workspace_.folder() / (rules.name() + ".solved"),
               {tbb::this_task_arena::max_concurrency(),
                std::min<std::uint64_t>(table - beside, is_quick ? 80 << 20 : UINT64_MAX)},
               workspace_.database(), progress_);
    return game;
  }

  PlannedGame plan(std::size_t index) {
    const Rules& rules = *request_.games[index];
    GameInfo game{static_cast<std::int64_t>(index) + 1, request_.games[index], Layout::packed,
                  request_.with_random_values, request_.horizon};
    const Checkpoints checkpoints(workspace_.folder() / rules.name(),
                                  describe_job(request_) + " " + rules.name());
    if (checkpoints.had_other_layout()) {
      progress_.note(fmt::format(
          "the checkpoints of {} have another release's layout, so it starts over", rules.name()));
    }
    const auto memory = [&] {
      return MemoryPlan(rules, budget_, tbb::this_task_arena::max_concurrency(),
                        bytes_per_value(game.layout, game.has_random_values));
    };
    const std::uint64_t found_before = classes_found_;
    const auto check_layers = [&](const std::vector<LayerSize>& known) {
      classes_found_ = found_before + total_of(known, &LayerSize::classes);
      return choose_layout(rules, request_, known);
    };
    const std::vector<LayerSize> sizes =
        find_layers(rules, checkpoints, memory(), check_layers, progress_);
    game.layout = check_layers(sizes);
    memory().check_backward(sizes);
    if (game.layout == Layout::rows) memory().check_rows(sizes);
    for (const LayerSize& size : sizes) {
      const auto pieces = static_cast<int>(size.pieces);
      if (!game.is_past_horizon(pieces))
        game.layers.push_back({pieces, size.classes, size.orientations});
    }
    return {game, checkpoints, sizes};
  }

  // A job that is refused at once leaves nothing behind. All other work stays until a build
  // succeeds.
  void tidy_after_refusal() {
    if (workspace_.is_new() && classes_found_ <= classes_found_in_moments) workspace_.remove();
  }

  const BuildRequest& request_;
  Workspace& workspace_;
  std::uint64_t budget_;
  Progress& progress_;
  std::uint64_t classes_found_ = 0;
};

}  // namespace

std::vector<GameInfo> build(const BuildRequest& request, Progress& progress) {
  check_request(request);
  const Output output{resolve_links(request.output), request.output.extension() == ".zst"};
  check_output(output);
  const std::uint64_t budget = std::min(request.memory.value_or(UINT64_MAX), available_memory());
  const int threads =
      startable_threads(request.threads.value_or(threads_within(budget, available_cores())));
  if (request.threads > threads) {
    progress.note(fmt::format("going on with {}, since this process's limits allow no more",
                              counted(threads, "thread")));
  }
  const tbb::global_control most_threads(tbb::global_control::max_allowed_parallelism, threads);

  Workspace workspace(output.path, describe_job(request));
  std::vector<GameInfo> games;
  tbb::task_arena(threads).execute(
      [&] { games = Job(request, workspace, budget, progress).run(); });
  publish(workspace, output, progress);
  workspace.remove();
  return games;
}

}  // namespace plybase
