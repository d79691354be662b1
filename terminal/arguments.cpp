#include "terminal/arguments.h"

#include <algorithm>
#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <climits>
#include <sstream>

#include "base/text.h"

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
  const std::string_view head = name.substr(0, name.find_first_of("-= "));
  return is_letter(name[0]) &&
         head.find_first_not_of("xobwryXO012._/*") != std::string_view::npos &&
         !name.starts_with("x") && word.find("--", 2) >= word.find('=');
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
    const bool is_empty = word == "--" + name + "=";
    const bool awaits_value = word == "--" + name || word == std::string{'-', option->letter};
    if (option->type.kind == OptionType::flag || !(is_empty || awaits_value)) continue;
    const bool is_missing = awaits_value && words.size() == 1;
    const std::string value = is_empty || is_missing ? "" : words[1];
    if (is_missing || (value.empty() && name != "moves"))
      throw InputError("{} needs a value: {}", word, option->type.placeholder);
    words.erase(words.begin(), words.begin() + (is_empty ? 1 : 2));
    return {po::option(name, {value})};
  }
  return {};
}

// No abbreviations: a new option must never change what an old command line means.
po::command_line_parser parser_of(const std::vector<std::string>& words, const Rows& options,
                                  const po::options_description& description) {
  po::command_line_parser parser(words);
  parser.options(description)
      .style(po::command_line_style::unix_style & ~po::command_line_style::allow_guessing)
      .extra_style_parser([&options](std::vector<std::string>& rest) {
        return take_board_or_value(rest, options);
      });
  return parser;
}

}  // namespace

std::string help_text(const Usage& usage, const Options& options) {
  std::ostringstream text;
  text << "Usage: " << usage.synopsis << "\n\n" << usage.description << "\n\n";
  text << describe(named_rows(options)) << "\nExamples:\n  " << join(usage.examples, "\n  ")
       << "\n";
  return text.str();
}

std::optional<std::size_t> first_positional(const std::vector<std::string>& words) {
  Rows options;
  for (const Option& option : option_table()) {
    if (!option.is_positional() && std::ranges::count(options, option.name, &Option::name) == 0)
      options.push_back(&option);
  }
  const po::options_description description = describe(options);
  // The shortest beginning that has a positional word ends with it.
  for (auto last = words.begin(); last != words.end(); ++last) {
    try {
      const auto found = parser_of({words.begin(), last + 1}, options, description)
                             .allow_unregistered()
                             .run()
                             .options;
      if (!found.empty() && found.back().string_key.empty()) return last - words.begin();
    } catch (const po::error&) {
      continue;
    } catch (const InputError&) {
      continue;
    }
  }
  return std::nullopt;
}

std::vector<std::string> read_arguments(const std::vector<std::string>& words,
                                        Options& options) try {
  const Rows rows = named_rows(options);
  const po::options_description description = describe(rows);
  std::vector<std::string> positional;
  for (const po::option& given : parser_of(words, rows, description).run().options) {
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
