#include "commands/files/file_commands.h"

#include <algorithm>
#include <unordered_map>

#include "commands/files/grouping.h"
#include "commands/files/input.h"
#include "commands/files/item_file.h"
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

// A policy is one agent, so it would give each group the mean of all the groups' replies.
class ReplyCheck {
 public:
  void add(const GivenPosition& given, const std::string& reply) {
    const auto& [group, first_reply, row] =
        replies_.try_emplace(given.turn.state, given.group, reply, given.row).first->second;
    if (group == given.group || first_reply == reply) return;
    throw InputError(
        "line {} has another reply to this position, in another group; a policy is one "
        "agent, so grade each group's replies as a file of its own",
        row);
  }

 private:
  std::unordered_map<State, std::tuple<std::optional<std::uint32_t>, std::string, std::size_t>,
                     PositionHash>
      replies_;
};

// Those of a table's row or an object, or else the tags of a game's record.
std::vector<RowColumn> columns_of(Input& input, const Located& located) {
  std::vector<RowColumn> columns = input.records().columns();
  if (!columns.empty()) return columns;
  for (const auto& [name, text] : located.tags) columns.push_back({name, as_json(text)});
  return columns;
}

void read_positions(Request& request, const Game& rules, GradeRequest& grading,
                    std::optional<Grouping>& grouping, std::optional<ItemFile>& items) {
  const bool has_policy = request.options().has("policy");
  Input input(request, request.options().text("positions").value(), request.notes(), !has_policy);
  if (grouping || items) input.records().keep_columns();
  std::vector<GivenPosition>& positions = grading.positions.emplace();
  grading.row_name = input.label() + " line";
  ReplyCheck replies;
  while (const std::optional<Record> record = input.records().next()) {
    try {
      const Located located = request.locate(*record, rules.identity(), request.notes());
      if (located.game->identity() != rules.identity()) {
        request.note("positions of other games than " + rules.name() + " were passed over");
        continue;
      }
      GivenPosition given{Turn::after(rules, located.start, located.moves), record->line,
                          std::nullopt, positions.size()};
      if (!given.turn.history) given.turn.history = moves_in_tags(located);
      if (items) items->keep_input(columns_of(input, located));
      if (grouping) given.group = grouping->group_of(columns_of(input, located));
      if (grouping && has_policy && !(*record)[Record::move].empty())
        replies.add(given, (*record)[Record::move]);
      positions.push_back(std::move(given));
    } catch (InputError& error) {
      error.prefix(fmt::format("{} line {}", input.label(), record->line));
      throw;
    }
  }
  if (grouping && !positions.empty()) grouping->require_column(input.label());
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
                       .games = options.integer("games"),
                       .search = options.integer("search"),
                       .seed = static_cast<std::uint64_t>(options.integer("seed").value()),
                       .value_scale = options.choice<ValueScale>("value-scale"),
                       .playouts = options.integer("playouts"),
                       .on_unsolved = request.on_unsolved()};
  Oracle& oracle = request.oracle(game);
  std::optional<Grouping> grouping;
  if (const auto column = options.text("group-by")) grouping.emplace(*column);
  if (grouping && !options.has("positions"))
    throw request.misuse("`group-by` needs `positions` that have columns");
  std::optional<ItemFile> items;
  if (options.has("items"))
    grading.on_graded = std::bind_front(&ItemFile::write, &items.emplace(request, *game));
  if (options.has("positions")) read_positions(request, oracle.rules(), grading, grouping, items);
  const auto exact = [&]() -> Oracle& { return oracle; };
  const auto opponent_name = options.text("opponent");
  const auto opponent =
      opponent_name ? request.player({"opponent", *opponent_name, *game, exact, grading.seed})
                    : nullptr;
  grading.opponent = opponent.get();
  const auto agent = request.player(
      {"player", kind == "player" ? name : kind + ":" + name, *game, exact, grading.seed,
       options.is("illegal", "count") ? OnIllegal::count : OnIllegal::advise});
  GradeReport report{*game, options.text("name").value_or(shown_name(name)),
                     opponent_name ? std::optional(shown_name(*opponent_name)) : std::nullopt,
                     grade_agent(oracle, *agent, grading, request.progress(), request.notes()),
                     options.text("group-by")};
  if (grouping) report.groups = grouping->names_in(report.grade);
  if (items) items->commit();
  return report;
}

}  // namespace plybase
