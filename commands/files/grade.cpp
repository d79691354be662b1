#include "commands/files/file_commands.h"

#include <algorithm>

#include "commands/files/input.h"
#include "notation/transcript.h"

namespace plybase {
namespace {

// The one of `player`, `policy` and `engine` that is given.
std::string agent_kind(const Request& request) {
  std::vector<std::string> given;
  for (const char* kind : {"player", "policy", "engine"}) {
    if (request.options().has(kind)) given.emplace_back(kind);
  }
  if (given.size() == 1) return given.front();
  throw request.misuse(request.options().takes("engine")
                           ? "grade needs exactly one of `player`, `policy` and `engine`"
                           : "grade needs exactly one of an agent, `player` and `policy`");
}

// The moves of a line that `sample` has written.
std::optional<std::vector<Move>> moves_in_tags(const Located& located) {
  const Game& rules = *located.game;
  const auto tag = std::ranges::find(located.tags, "transcript", &Tags::value_type::first);
  try {
    std::vector<Move> moves = tag == located.tags.end()
                                  ? std::vector<Move>()
                                  : parse_transcript(rules, rules.start_state(), tag->second);
    if (replay(rules, rules.start_state(), moves) == located.state) return moves;
  } catch (const InputError&) {
    // A column of that name may hold anything.
  }
  return std::nullopt;
}

void read_positions(Request& request, const std::string& name, const Game& rules,
                    GradeRequest& grading) {
  Input input(request, name, request.notes(), !request.options().has("policy"));
  std::vector<GivenPosition>& positions = grading.positions.emplace();
  grading.row_name = input.label() + " line";
  while (const std::optional<Record> record = input.records().next()) {
    try {
      const Located located = request.locate(*record, rules.identity(), request.notes());
      if (located.game->identity() == rules.identity()) {
        Turn turn = Turn::after(rules, located.start, located.moves);
        if (!turn.history) turn.history = moves_in_tags(located);
        positions.push_back({std::move(turn), record->line});
      } else {
        request.note("positions of other games than " + rules.name() + " were passed over");
      }
    } catch (InputError& error) {
      error.prefix(fmt::format("{} line {}", input.label(), record->line));
      throw;
    }
  }
}

}  // namespace

GradeReport grade(Request& request, const SharedGame& game,
                  std::optional<std::vector<GivenPosition>> positions) {
  const Options& options = request.options();
  const std::string kind = agent_kind(request);
  const std::string name = options.text(kind).value();
  GradeRequest grading{.sample = options.integer("sample"),
                       .positions = std::move(positions),
                       .sample_by = options.choice<SampleBy>("sample-by"),
                       .seed = static_cast<std::uint64_t>(options.integer("seed").value()),
                       .value_scale = options.choice<ValueScale>("value-scale"),
                       .playouts = options.integer("playouts"),
                       .on_unsolved = request.on_unsolved()};
  Oracle& oracle = request.oracle(game);
  if (const auto file = options.text("positions"))
    read_positions(request, *file, oracle.rules(), grading);
  const auto exact = [&]() -> Oracle& { return oracle; };
  const auto opponent_name = options.text("opponent");
  const auto opponent =
      opponent_name ? request.player({"opponent", *opponent_name, *game, exact, grading.seed})
                    : nullptr;
  grading.opponent = opponent.get();
  const auto agent = request.player(
      {"player", kind == "player" ? name : kind + ":" + name, *game, exact, grading.seed,
       options.is("illegal", "count") ? OnIllegal::count : OnIllegal::advise});
  return {*game, options.text("name").value_or(shown_name(name)),
          opponent_name ? std::optional(shown_name(*opponent_name)) : std::nullopt,
          grade_agent(oracle, *agent, grading, request.progress(), request.notes())};
}

}  // namespace plybase
