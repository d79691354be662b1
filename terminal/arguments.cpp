#include "terminal/arguments.h"

#include <algorithm>
#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <climits>
#include <sstream>

#include "base/text.h"
#include "terminal/console.h"

namespace plybase {
namespace {

namespace po = boost::program_options;

using Rows = std::vector<const Option*>;

po::options_description describe(const Rows& options) {
  po::options_description description("Options", 100);
  for (const Option* option : options) {
    std::string name(option->name);
    if (option->letter != 0) name += {',', option->letter};
    const std::string help = option->usual.empty()
                                 ? option->help
                                 : fmt::format("{} (default: {})", option->help, option->usual);
    if (option->type.kind == OptionType::flag) {
      description.add_options()(name.c_str(), help.c_str());
    } else {
      description.add_options()(
          name.c_str(), po::value<std::string>()->value_name(std::string(option->type.placeholder)),
          help.c_str());
    }
  }
  return description;
}

Rows named_rows(const Options& options) {
  Rows rows = options.rows();
  std::erase_if(rows, std::mem_fn(&Option::is_positional));
  return rows;
}

// "--x-o----" and "-o-x-----" are boards; "--json", "-o" and "-ofile.png" are options.
bool is_option(std::string_view word) {
  if (word.size() < 2 || word[0] != '-' || word == "--") return false;
  const std::string_view name = word.substr(word[1] == '-' ? 2 : 1);
  const auto is_letter = [](char character) { return character >= 'a' && character <= 'z'; };
  if (name.size() == 1) {
    return is_letter(name[0]) || (name[0] >= 'A' && name[0] <= 'Z' && name != "X" && name != "O");
  }
  if (word[1] == '-' && std::ranges::count(option_table(), name, &Option::name) != 0) return true;
  const std::string_view head = name.substr(0, name.find_first_of("-= "));
  return is_letter(name[0]) &&
         head.find_first_not_of("xobwryXO012._/*") != std::string_view::npos &&
         !name.starts_with("x") && word.find("--", 2) >= word.find('=');
}

bool awaits_value(const std::string& word, const Option& option) {
  return option.type.kind != OptionType::flag && !option.is_positional() &&
         (word == fmt::format("--{}", option.name) || word == std::string{'-', option.letter});
}

// Boost would take some boards for options, and a value that begins with '-' for the next option.
// It asks this parser first, which takes those words and leaves it the rest.
std::vector<po::option> take_board_or_value(std::vector<std::string>& words, const Rows& options) {
  const std::string word = words.front();
  if (word == "--") return {};
  if (!is_option(word)) {
    po::option board("", {word});
    board.original_tokens = {word};
    words.erase(words.begin());
    // As after "--", so that the option before it cannot claim it.
    board.position_key = INT_MAX;
    return {board};
  }
  for (const Option* option : options) {
    const std::string name(option->name);
    const bool is_empty = word.ends_with('=');
    if (!awaits_value(is_empty ? word.substr(0, word.size() - 1) : word, *option)) continue;
    const bool is_missing = !is_empty && words.size() == 1;
    const std::string value = is_empty || is_missing ? "" : words[1];
    if (is_missing || (value.empty() && name != "moves"))
      throw InputError("{} needs a value: {}", word, option->type.placeholder);
    words.erase(words.begin(), words.begin() + (is_empty ? 1 : 2));
    return {po::option(name, {value})};
  }
  return {};
}

}  // namespace

std::string help_text(const Usage& usage, const Options& options) {
  std::ostringstream text;
  text << "Usage: " << usage.synopsis << "\n\n" << wrapped(usage.description, "", 100) << "\n";
  text << describe(named_rows(options)) << "\nExamples:\n  " << join(usage.examples, "\n  ")
       << "\n";
  return text.str();
}

std::optional<std::size_t> first_positional(const std::vector<std::string>& words) {
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string& word = words[index];
    if (word == "--") return index + 1 < words.size() ? std::optional(index + 1) : std::nullopt;
    if (!is_option(word)) return index;
    if (std::ranges::any_of(option_table(),
                            [&](const Option& option) { return awaits_value(word, option); }))
      ++index;
  }
  return std::nullopt;
}

std::vector<std::string> read_arguments(const std::vector<std::string>& words,
                                        Options& options) try {
  const Rows rows = named_rows(options);
  const po::options_description description = describe(rows);
  std::vector<std::string> positional;
  po::command_line_parser parser(words);
  // No abbreviations: a new option must never change what an old command line means.
  parser.options(description)
      .style(po::command_line_style::unix_style & ~po::command_line_style::allow_guessing)
      .extra_style_parser(
          [&](std::vector<std::string>& rest) { return take_board_or_value(rest, rows); });
  for (const po::option& given : parser.run().options) {
    if (given.string_key.empty()) {
      positional.push_back(given.value.front());
    } else if (options.has(given.string_key) && !given.value.empty()) {
      throw InputError("--{} is given twice", given.string_key);
    } else {
      options.set(given.string_key, join(given.value, ""));
    }
  }
  return positional;
} catch (const po::unknown_option& error) {
  throw options.unknown(split(error.get_option_name(), '=').front());
} catch (const po::error& error) {
  throw InputError("{}", error.what());
}

}  // namespace plybase
