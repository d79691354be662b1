#include "query/terminal_door.h"

#include <cstdlib>
#include <set>

#include "base/text.h"
#include "commands/files/input.h"
#include "query/agents/engine.h"
#include "query/agents/gtp_engine.h"
#include "query/report/output_file.h"
#include "terminal/meter.h"

namespace plybase {
namespace {

bool names_file_of_games(const std::vector<std::string>& words, const Options& options) {
  if (words.size() != 1 || options.has("moves") || words[0].size() >= 4096) return false;
  const std::set<std::string> extensions = {".ggf", ".pgn", ".wtb", ".txt"};
  std::error_code ignored;
  return words[0] == "-" || std::filesystem::exists(words[0], ignored) ||
         extensions.contains(extension_of(words[0]));
}

// Empty if none is named and none is found.
Path database_path(const Options& options) {
  if (const auto named = options.text("db")) return *named;
  const char* from_environment = std::getenv("PLYBASE_DB");
  if (from_environment != nullptr && *from_environment != '\0') return from_environment;
  if (is_there("plybase.sqlite")) return "plybase.sqlite";
  const Path installed = shipped_folder() / "plybase.sqlite";
  return is_there(installed) ? installed : Path();
}

std::unique_ptr<Agent> program_or_policy(Request& request, const PlayerOrder& order) {
  const auto [kind, command] = kind_of_player(order.name);
  if (kind != "engine" && kind != "gtp") return policy_player(request, order);
  if (trim(command).empty()) throw InputError("the player {} needs a command", kind);
  const double timeout = request.options().real("timeout").value();
  if (kind == "gtp")
    return std::make_unique<GtpEngine>(order.rules, command, timeout, order.on_illegal);
  return std::make_unique<Engine>(
      order.rules, command,
      EngineSetting{timeout, request.dialect(), request.options().is("engine-input", "moves"),
                    order.on_illegal});
}

}  // namespace

void set_positional(const std::vector<std::string>& words, Options& options) {
  if (words.empty()) return;
  if (options.takes("file") && (!options.takes("board") || names_file_of_games(words, options))) {
    if (words.size() > 1)
      throw InputError("batch reads one file, but {} is a second", quote(words[1]));
    return options.set("file", words[0]);
  }
  for (const Option* option : options.rows()) {
    if (option->is_positional()) return options.set(option->name, join(words, " "));
  }
  throw InputError("unexpected argument {}; --help shows the usage", quote(words[0]));
}

Sources sources_of(const Options& options) {
  return {std::make_shared<DatabaseFile>(database_path(options)),
          options.has("db") ? Path() : shipped_folder()};
}

Caller terminal_caller() {
  Caller caller{.progress = progress_meter(), .own_player = program_or_policy};
  caller.note = [meter = caller.progress.get(),
                 told = std::set<std::string>()](const std::string& note) mutable {
    constexpr std::size_t most_notes = 100;
    if (told.size() > most_notes || !told.insert(note).second) return;
    meter->note("note: " + (told.size() > most_notes ? "further notes are left out" : note));
  };
  return caller;
}

}  // namespace plybase
