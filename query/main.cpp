// How a command line becomes a request.
#include <algorithm>
#include <cstdlib>
#include <set>

#include "base/text.h"
#include "commands/files/input.h"
#include "commands/files/output_file.h"
#include "query/agents/engines.h"
#include "query/commands/command.h"
#include "query/report/wording.h"
#include "terminal/console.h"

namespace plybase {
namespace {

// The help of `show`, which runs when no command is named, with the other commands added.
Usage general_usage(const std::vector<Command>& commands) {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(commands.size());
  for (const Command& command : commands) {
    rows.push_back({"  " + std::string(command.name), std::string(command.summary)});
  }
  Usage usage = commands.front().usage;
  usage.synopsis = "plybase [COMMAND] [POSITION [SIDE]] [OPTION...]";
  usage.description =
      "Exact answers for small board games, from a database that plybase-build has written.\n\n"
      "Commands (plybase COMMAND --help tells more):\n" +
      table_text(rows, "ll") + "\n" + usage.description;
  usage.examples.insert(usage.examples.end(), {"plybase play --game othello",
                                               "plybase grade --game tictactoe --player greedy"});
  return usage;
}

// Takes the command's name, which may come after options, out of the words. `unknown_word` gets one
// in its place that can only be a board of a user's own game.
const Command* take_command(std::vector<std::string>& words, const std::vector<Command>& commands,
                            std::string& unknown_word) {
  const std::optional<std::size_t> index = first_positional(words);
  if (!index) return nullptr;
  const auto first = words.begin() + static_cast<std::ptrdiff_t>(*index);
  if (*first == "help") {
    *first = "--help";
    return take_command(words, commands, unknown_word);
  }
  if (const auto named = std::ranges::find(commands, *first, &Command::name);
      named != commands.end()) {
    words.erase(first);
    return &*named;
  }
  const bool is_word = first->size() > 2 &&
                       first->find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
  // It may be the value of a mistyped option, of which the parser has a better message.
  const bool follows_option = first != words.begin();
  if (!is_word || follows_option || first->find_first_not_of("xobwry") == std::string::npos) {
    return nullptr;
  }
  std::vector<std::string> names;
  std::ranges::transform(commands, std::back_inserter(names),
                         [](const Command& one) { return std::string(one.name); });
  const auto near = nearest_word(*first, names);
  if (near)
    throw InputError("{} is neither a command nor a board; did you mean {}?", quote(*first), *near);
  unknown_word = *first;
  return nullptr;
}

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
  const EngineSetting setting{command, request.options().real("timeout").value(), order.on_illegal,
                              request.dialect(), request.options().is("engine-input", "moves")};
  if (kind == "engine") return make_engine(order.rules, setting);
  return make_gtp_engine(*require_cells({SharedGame(), &order.rules}, "a GTP engine"), setting);
}

// Sets the option that the words without a name stand for.
void set_positional(const std::vector<std::string>& words, Options& options) {
  if (words.empty()) return;
  if (options.takes("file") && (!options.takes("board") || names_file_of_games(words, options))) {
    if (words.size() > 1)
      throw InputError("batch reads one file, but {} is a second", quote(words[1]));
    return options.set("file", words[0]);
  }
  // After a blank, the side could pass for a grid's last cell.
  const bool follows_grid = words.size() == 2 && words[0].find('|') != std::string::npos &&
                            words[0].find('\n') != std::string::npos;
  for (const Option* option : options.rows()) {
    if (option->is_positional())
      return options.set(option->name, join(words, follows_grid ? "\n" : " "));
  }
  throw InputError("unexpected argument {}; --help shows the usage", quote(words[0]));
}

Sources sources_of(const Options& options) {
  return {std::make_shared<DatabaseFile>(database_path(options)),
          options.has("db") ? Path() : shipped_folder()};
}

// Notes and progress go to standard error, and a player may be a file or a program.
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

int run(const std::vector<std::string>& given) {
  tune_sqlite_for_program();
  const std::vector<Command> commands = all_commands();
  std::vector<std::string> words = given;
  std::string unknown_word;
  const Command* named = take_command(words, commands, unknown_word);
  const Command& command = named != nullptr ? *named : commands.front();
  Options options(command.name, Door::terminal);
  const std::vector<std::string> positional = read_arguments(words, options);
  if (options.has("help") || options.has("version")) {
    print(options.has("help")
              ? help_text(named != nullptr ? command.usage : general_usage(commands), options)
              : "plybase " PLYBASE_VERSION "\n");
    return 0;
  }
  set_positional(positional, options);
  // So that a wrong value is refused even where no file is read.
  if (const auto roles = options.text("columns")) parse_roles(*roles);
  ReaderPool readers(sources_of(options));
  Caller caller = terminal_caller();
  Request request(options, readers, caller);
  if (!unknown_word.empty() && !request.game_without_cells())
    throw InputError("{} is neither a command nor a board; name a game with --game, or see --help",
                     quote(unknown_word));
  return command.run(request);
}

}  // namespace
}  // namespace plybase

int main(int argc, char** argv) {
  return plybase::run_program("plybase", argc, argv, plybase::run);
}
