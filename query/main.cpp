#include <algorithm>

#include "base/text.h"
#include "query/commands/command.h"
#include "query/report/wording.h"
#include "terminal/console.h"

namespace plybase {
namespace {

std::vector<Command> all_commands() {
  std::vector commands = {show_command(),   batch_command(),  info_command(),  search_command(),
                          tree_command(),   play_command(),   match_command(), review_command(),
                          grade_command(),  sample_command(), gtp_command(),   serve_command(),
                          export_command(), verify_command()};
  // Every command takes these. One that lists them itself has its own words for them.
  for (Command& command : commands) {
    std::vector<Option>& options = command.usage.options;
    for (const Option& option : {count_from_option, time_option, memory_option}) {
      if (std::ranges::count(options, option.name, &Option::name) == 0) options.push_back(option);
    }
  }
  return commands;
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
  std::vector<Option> options;
  std::vector<std::string> names;
  for (const Command& command : commands) {
    for (const Option& option : command.usage.options) {
      if (std::ranges::count(options, option.name, &Option::name) == 0) options.push_back(option);
    }
    names.emplace_back(command.name);
  }
  const std::optional<std::size_t> index = first_positional(words, options);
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
  const Arguments arguments(words, command.usage);
  if (arguments.has("help") || arguments.has("version")) {
    print(arguments.has("help")
              ? help_text(named != nullptr ? command.usage : general_usage(commands))
              : "plybase " PLYBASE_VERSION "\n");
    return 0;
  }
  Context context(arguments);
  return command.run(arguments, context);
}

}  // namespace
}  // namespace plybase

int main(int argc, char** argv) {
  return plybase::run_program("plybase", argc, argv, plybase::run);
}
