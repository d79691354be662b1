#include "builder/programs/command_line.h"

#include <algorithm>
#include <chrono>
#include <map>

#include "base/errors.h"
#include "base/text.h"
#include "base/units.h"
#include "builder/build.h"
#include "notation/rules_file.h"
#include "schema/sql.h"
#include "terminal/arguments.h"
#include "terminal/console.h"

namespace plybase {
namespace {

Usage usage(const std::string& program) {
  const std::string start = program.ends_with("-mpi") ? "mpirun -n 4 " + program : program;
  return {
      program + " [GAME...] [OPTION...]",
      "Solves every position of each game and writes the values into one SQLite file.\n"
      "With no game it builds tictactoe and othello-4x4. An existing Plybase file keeps its other\n"
      "games. A build that was stopped goes on where it was when you run the same command "
      "again.\n\n"
      "Games, of up to 64 cells:\n  " +
          replace_all(game_name_forms(), ", ", "\n  ") +
          "\nAny other game comes as a graph file FILE.jsonl, or as - from standard input.",
      {start, start + " othello-5x4 connect4-5x4 -o games.sqlite",
       start + " othello-6x4 --horizon 6 -o othello.sqlite",
       start + " connect4-6x5 --values minimax --memory 1G", start + " connect4-6x6 --book 4",
       program + " kalah-4x3 dots-3x3 teeko --values minimax",
       program + " my-game.jsonl -o my-game.sqlite"}};
}

// docs/development.md describes these.
BuildRequest::Trial read_trial() {
  const auto number = [](const char* name, std::uint64_t most) -> std::optional<std::uint64_t> {
    const char* text = std::getenv(name);
    if (text == nullptr) return std::nullopt;
    const std::optional<std::uint64_t> value = parse_byte_size(text);
    if (!value || *value == 0 || *value > most)
      throw InputError("{} must be a number from 1 to {}", name, most);
    return value;
  };
  BuildRequest::Trial trial{number("PLYBASE_TEST_GRAIN", 1 << 20)};
  if (const auto memory = number("PLYBASE_TEST_GPU_MEMORY", UINT64_MAX)) {
    trial.device = {
        *memory, number("PLYBASE_TEST_GPU_KERNELS", UINT64_MAX).value_or(UINT64_MAX),
        static_cast<SimulatedDevice::Fault>(number("PLYBASE_TEST_GPU_FAULT", 2).value_or(0))};
  }
  return trial;
}

BuildRequest read_request(std::vector<std::string> names, const Options& options) {
  BuildRequest request;
  if (names.empty()) names = {"tictactoe", "othello-4x4"};
  std::map<std::string, std::string> identities;
  for (const std::string& name : names) {
    if (name == "-" || is_graph_path(name)) {
      if (std::ranges::count(request.graph_files, name) == 0) request.graph_files.push_back(name);
      continue;
    }
    const SharedGame game = load_game(name);
    const auto [twin, is_new] = identities.emplace(game->name(), game->identity());
    if (twin->second != game->identity())
      throw InputError("two different rules have the name {}", game->name());
    if (is_new && game->cell_rules() != nullptr)
      request.games.emplace_back(game, game->cell_rules());
    if (is_new && game->graph_rules() != nullptr)
      request.graph_games.emplace_back(game, game->graph_rules());
  }
  request.output = options.text("output").value();
  request.layout = options.choice<Layout>("layout");
  request.with_random_values = !options.is("values", "minimax");
  request.horizon = options.integer("horizon");
  request.threads = options.integer("threads");
  request.memory = options.size("memory");
  request.scratch = options.text("scratch");
  request.device = options.choice<DeviceKind>("device").value();
  request.trial = read_trial();
  request.book = options.integer("book");
  if (request.book &&
      (request.horizon || request.layout == Layout::rows || options.is("values", "all"))) {
    throw InputError(
        "a book is packed, has minimax values and ends where --book says; leave out --horizon, "
        "--layout and --values");
  }
  return request;
}

void summarise(const BuildResult& result, const Path& output, double seconds,
               const std::vector<std::string>& peaks) {
  for (const GameInfo& game : result.games) {
    tell(fmt::format("{}: {}, {} layout, digest {}", game.rules->name(),
                     counted(game.classes(), "class"), layout_name(game.layout), game.digest));
  }
  for (const GraphInfo& graph : result.graphs) {
    tell(fmt::format("{}: {}, {}, digest {}", graph.name,
                     counted(graph.classes, graph.rules ? "class" : "position"),
                     graph.rules ? fmt::format("{} layout", layout_name(graph.layout()))
                                 : counted(graph.moves, "move"),
                     graph.digest));
  }
  tell(fmt::format("wrote {} ({}) in {}; peak memory {}{}", printable(output.string()),
                   byte_size(std::filesystem::file_size(output)), duration(seconds),
                   byte_size(peak_memory()), result.games.empty() ? "" : ", " + result.processor));
  if (peaks.size() == 1) return;
  std::uint64_t most = 0;
  for (const std::string& peak : peaks) most = std::max<std::uint64_t>(most, std::stoull(peak));
  tell(fmt::format("{} ranks sent each other {} of shards; the largest peak of memory was {}",
                   peaks.size(), byte_size(result.bytes_between_ranks), byte_size(most)));
}

}  // namespace

void run_builder(const std::string& program, const std::vector<std::string>& words,
                 Cluster& cluster) {
  tune_sqlite_for_program();
  Options options("build", Door::terminal);
  const std::vector<std::string> names = read_arguments(words, options);
  if (options.has("help") || options.has("version")) {
    if (cluster.is_writer())
      print(options.has("help") ? help_text(usage(program), options)
                                : program + " " PLYBASE_VERSION "\n");
    return;
  }
  const BuildRequest request = read_request(names, options);
  const auto start = std::chrono::steady_clock::now();
  const bool is_quiet = options.has("quiet") || !cluster.is_writer();
  const auto progress = is_quiet ? std::make_unique<Progress>() : progress_meter();
  const BuildResult result = build(request, cluster, *progress);
  progress->finish();
  const std::vector<std::string> peaks = cluster.gather(std::to_string(peak_memory()));
  if (!is_quiet) summarise(result, request.output, seconds_since(start), peaks);
}

}  // namespace plybase
