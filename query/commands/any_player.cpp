#include "query/commands/any_player.h"

#include "analysis/policies/policy_file.h"
#include "query/agents/engine.h"
#include "query/agents/gtp_engine.h"
#include "terminal/console.h"

namespace plybase {
namespace {

std::unique_ptr<Agent> read_policy(const std::string& file, const PlayerSetting& setting) {
  const InputFile input(file);
  RecordReader records = setting.context.records(input);
  // The notes on a file that is then refused would only bury the error.
  std::set<std::string> notes;
  std::optional<MissingQ> missing_q;
  if (const auto choice = setting.arguments.choice("missing-q", {"zero", "never"}))
    missing_q = *choice == "zero" ? MissingQ::zero : MissingQ::never;
  auto policy = read_policy_file(setting.rules, records, input.label(), setting.context.reading(),
                                 setting.on_illegal, missing_q,
                                 [&](const std::string& fact, const Remedy& remedy) {
                                   notes.insert(message_of(fact, remedy));
                                 });
  for (const std::string& note : notes) setting.context.note(note);
  return policy;
}

}  // namespace

std::string any_player_forms() {
  return fmt::format("A player is {};\nor policy:FILE, engine:COMMAND or gtp:COMMAND.",
                     player_forms);
}

std::unique_ptr<Agent> make_any_player(const std::string& name, const PlayerSetting& setting) {
  const std::string kind = fold(trim(split(name, ':')[0]));
  if (kind != "policy" && kind != "engine" && kind != "gtp")
    return make_player(name, setting.rules, setting.oracle, setting.seed);
  const std::string rest =
      name.find(':') == std::string::npos ? "" : name.substr(name.find(':') + 1);
  if (trim(rest).empty())
    throw InputError("the player {} needs {}", kind, kind == "policy" ? "a file" : "a command");
  if (kind == "policy") return read_policy(rest, setting);
  const double timeout = setting.arguments.real("timeout", 0.001, 1e6).value_or(10);
  if (kind == "gtp")
    return std::make_unique<GtpEngine>(setting.rules, rest, timeout, setting.on_illegal);
  const bool reads_moves = setting.arguments.choice("engine-input", {"board", "moves"}) == "moves";
  return std::make_unique<Engine>(
      setting.rules, rest,
      EngineSetting{timeout, setting.context.dialect(), reads_moves, setting.on_illegal});
}

std::function<Oracle&()> oracle_for_player(const std::string& name, Context& context,
                                           const Located& start) {
  return [name, &context, game = start.game, position = start.state.position]() -> Oracle& {
    Oracle& exact = context.oracle(game);
    if (!exact.is_hopeless(position)) return exact;
    throw LimitError(
        "the player {} needs exact values, which this position is too large for; try depth:6",
        name);
  };
}

}  // namespace plybase
