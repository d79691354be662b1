#include <algorithm>

#include "base/text.h"
#include "query/commands/command.h"
#include "query/report/wording.h"
#include "query/terminal_door.h"

namespace plybase {
namespace {

std::vector<Command> all_commands() {
  return {show_command(),   batch_command(), games_command(), info_command(),   search_command(),
          tree_command(),   play_command(),  match_command(), review_command(), grade_command(),
          sample_command(), gtp_command(),   serve_command(), export_command(), verify_command()};
}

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

// Takes the command's name, which may come after options, out of the words.
const Command* take_command(std::vector<std::string>& words, const std::vector<Command>& commands) {
  const std::optional<std::size_t> index = first_positional(words);
  if (!index) return nullptr;
  const auto first = words.begin() + static_cast<std::ptrdiff_t>(*index);
  if (*first == "help") {
    *first = "--help";
    return take_command(words, commands);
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
  throw InputError(
      "{} is neither a command nor a board; {}", quote(*first),
      near ? fmt::format("did you mean {}?", *near) : "name a game with --game, or see --help");
}

int run(const std::vector<std::string>& given) {
  tune_sqlite_for_program();
  const std::vector<Command> commands = all_commands();
  std::vector<std::string> words = given;
  const Command* named = take_command(words, commands);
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
  ReaderPool readers(sources_of(options));
  Caller caller = terminal_caller();
  Request request(options, readers, caller);
  return command.run(request);
}

}  // namespace
}  // namespace plybase

int main(int argc, char** argv) {
  return plybase::run_program("plybase", argc, argv, plybase::run);
}
