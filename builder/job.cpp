#include "builder/job.h"

#include <deque>

#include "base/text.h"
#include "builder/book/book.h"
#include "builder/cpu/cpu_backend.h"
#include "builder/forward/forward.h"
#include "builder/gpu/gpu_backend.h"
#include "builder/output/game_output.h"
#include "builder/plan/forecast.h"
#include "schema/game_table.h"

namespace plybase {
namespace {

// Counted in orientations, which the forward pass knows and which are close to the positions.
constexpr std::uint64_t usual_rows_limit = 200'000;
constexpr std::uint64_t rows_limit = 20'000'000;
// Measured: the rows writer's graph, boards and order, for a position and its moves.
constexpr std::uint64_t bytes_per_written_position = 240;
// The forward pass finds so many in about a second.
constexpr std::uint64_t classes_found_in_moments = 50'000'000;

std::uint64_t bytes_for_rows(const std::vector<LayerSize>& sizes) {
  return total_classes(sizes) * sizeof(ClassRecord) +
         total_of(sizes, &LayerSize::orientations) * bytes_per_written_position;
}

// One game on its way through both passes.
class GameBuild {
 public:
  GameBuild(const JobSetting& job, std::size_t index)
      : job_(job),
        game_{static_cast<std::int64_t>(index) + 1, job.request.games[index], Layout::packed,
              job.request.with_random_values, job.request.horizon},
        rules_(*game_.rules),
        checkpoints_(job.scratch.folder() / rules_.name(),
                     describe_job(job.request) + " " + rules_.name()),
        memory_(rules_.name(), job.budget, job.threads,
                job.device != nullptr ? gpu_needs(*job.device, job.budget, job.threads)
                                      : BackendNeeds{},
                job.request.trial.grain) {}

  std::uint64_t classes_found() const { return classes_found_; }
  std::uint64_t bytes_fetched() const { return bytes_fetched_; }

  // Finds the positions, unless an earlier run got further, and shows that the rest will fit.
  void plan() {
    if (checkpoints_.had_other_layout()) {
      job_.progress.note(fmt::format(
          "the checkpoints of {} have another release's layout, so it starts over", rules_.name()));
    }
    with_walk([&](const Walk& walk) {
      sizes_ = checkpoints_.read_sizes();
      if (job_.cluster.all(!sizes_.empty())) {
        take_sizes();
        saved_ = find_saved_values(walk, sizes_, *output_);
      }
      if (saved_) return;
      sizes_ = find_layers(walk, [&](const std::vector<LayerSize>& known) { check_so_far(known); });
      take_sizes();
    });
    if (game_.layout == Layout::rows) memory_.check_beside_tables(bytes_for_rows(sizes_));
    check_disk(game_, sizes_, false, disk_use());
  }

  GameInfo solve() {
    with_walk([&](const Walk& walk) { solve_layers(walk, sizes_, saved_, *output_); });
    if (job_.workspace != nullptr) {
      output_->finish(job_.progress);
      // From here on, the workspace's database is the only copy of this work.
      if (classes_found_ > classes_found_in_moments) job_.workspace->sync();
    }
    output_.reset();
    job_.cluster.wait_for_all();
    checkpoints_.remove();
    return game_;
  }

 private:
  void with_walk(const std::function<void(const Walk&)>& work) {
    ShardSource shards(checkpoints_, job_.cluster, memory_.bytes_read_ahead());
    const auto backend = job_.device != nullptr ? make_gpu_backend(rules_, *job_.device, memory_)
                                                : make_cpu_backend(rules_);
    work({rules_, memory_, shards, *backend, job_.progress});
    bytes_fetched_ += shards.bytes_fetched();
  }

  Layout choose_layout(const std::vector<LayerSize>& sizes) const {
    const std::uint64_t orientations = total_of(sizes, &LayerSize::orientations);
    if (job_.request.layout == Layout::rows && orientations > rows_limit) {
      throw LimitError(Remedy{"use `layout packed`"},
                       "{} has more than {} positions, the most that the rows layout holds",
                       rules_.name(), with_commas(rows_limit));
    }
    return job_.request.layout.value_or(orientations <= usual_rows_limit ? Layout::rows
                                                                         : Layout::packed);
  }

  void check_so_far(const std::vector<LayerSize>& known) {
    classes_found_ = total_classes(known);
    choose_layout(known);
    const std::vector<LayerSize> forecast = forecast_layers(rules_, known);
    if (!forecast.empty()) check_disk(game_, forecast, true, disk_use());
  }

  void take_sizes() {
    classes_found_ = total_classes(sizes_);
    game_.layout = choose_layout(sizes_);
    game_.layers.clear();
    for (const LayerSize& size : sizes_) {
      const auto pieces = static_cast<int>(size.pieces);
      if (!game_.is_past_horizon(pieces))
        game_.layers.push_back({pieces, size.classes, size.orientations});
    }
    output_ =
        (game_.layout == Layout::rows ? make_row_output : make_block_output)(game_, job_.workspace);
  }

  DiskUse disk_use() const {
    return {job_.scratch.folder(),
            job_.workspace != nullptr ? std::optional(job_.workspace->folder()) : std::nullopt,
            job_.cluster.size()};
  }

  const JobSetting& job_;
  GameInfo game_;
  const Rules& rules_;
  Checkpoints checkpoints_;
  MemoryPlan memory_;
  std::vector<LayerSize> sizes_;
  std::unique_ptr<LayerOutput> output_;
  std::optional<SavedValues> saved_;
  std::uint64_t classes_found_ = 0;
  std::uint64_t bytes_fetched_ = 0;
};

GameInfo build_book(const JobSetting& job, std::size_t index, BookLayers& layers) {
  const Rules& rules = *job.request.games[index];
  GameInfo game{static_cast<std::int64_t>(index) + 1, job.request.games[index], Layout::packed,
                false};
  const int empties_left = rules.geometry().empties(rules.start()) - job.request.book.value();
  if (empties_left > 0) game.horizon = empties_left - 1;
  const std::span<const Position> last = layers.last().classes();
  const bool is_quick =
      make_exact_solver(rules)->least_seconds(last.front()) * static_cast<double>(last.size()) < 1;
  search_last_layer(rules, layers,
                    job.workspace != nullptr
                        ? std::optional(job.workspace->folder() / (rules.name() + ".solved"))
                        : std::nullopt,
                    {job.threads, is_quick ? 64 << 20 : UINT64_MAX}, job.cluster, job.progress);
  if (job.workspace != nullptr) write_book(game, layers, job.workspace->database());
  return game;
}

// A job that is refused at once leaves nothing behind. All other work stays until a build succeeds.
void tidy_after_refusal(const JobSetting& job, const std::deque<GameBuild>& builds) {
  std::uint64_t classes = 0;
  for (const GameBuild& build : builds) classes += build.classes_found();
  if (!job.scratch.is_new() || classes > classes_found_in_moments) return;
  job.scratch.remove();
  if (job.workspace != nullptr && job.workspace->is_new()) job.workspace->remove();
}

}  // namespace

std::string describe_job(const BuildRequest& request) {
  std::string text = fmt::format("{} {} {} {}", PLYBASE_VERSION,
                                 request.layout ? layout_name(*request.layout) : "auto",
                                 request.with_random_values, request.horizon.value_or(-1));
  if (request.book) text += fmt::format(" book {}", *request.book);
  for (const SharedRules& game : request.games) text += " " + game->identity();
  return text;
}

// Every game is planned before any is solved, so that a refusal wastes no solve.
BuildResult run_job(const JobSetting& job) {
  BuildResult result;
  std::vector<GameInfo>& games = result.games;
  if (job.workspace != nullptr) games = read_games(job.workspace->database()).known;
  if (!games.empty()) job.progress.note("resuming after " + games.back().rules->name());
  std::size_t next = job.cluster.least(job.workspace != nullptr ? games.size() : SIZE_MAX);
  std::deque<GameBuild> builds;
  std::deque<BookLayers> books;
  // Unless the user says otherwise, a book leaves most of the machine to others.
  const MemoryBound bound_of_books(
      job.request.book ? std::optional(job.request.memory ? job.budget : job.budget / 4)
                       : std::nullopt);
  try {
    for (std::size_t index = next; index < job.request.games.size(); ++index) {
      if (job.request.book) {
        books.emplace_back(*job.request.games[index], *job.request.book);
      } else {
        builds.emplace_back(job, index).plan();
      }
    }
  } catch (const LimitError&) {
    tidy_after_refusal(job, builds);
    throw;
  } catch (const NotEnoughRoom&) {
    tidy_after_refusal(job, builds);
    throw;
  }
  for (BookLayers& layers : books) games.push_back(build_book(job, next++, layers));
  for (GameBuild& build : builds) {
    games.push_back(build.solve());
    for (const std::string& bytes : job.cluster.gather(std::to_string(build.bytes_fetched())))
      result.bytes_between_ranks += std::stoull(bytes);
  }
  return result;
}

}  // namespace plybase
