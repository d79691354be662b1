#include "terminal/arguments.h"

#include <algorithm>
#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <climits>
#include <sstream>

#include "base/errors.h"
#include "base/text.h"
#include "base/units.h"

namespace plybase {
namespace {

namespace po = boost::program_options;

std::string long_name(const Option& option) {
  return split(option.name, ',').front();
}

po::options_description describe(const std::vector<Option>& options) {
  po::options_description description("Options", 100);
  for (const Option& option : options) {
    const std::string name(option.name);
    const std::string help(option.help);
    if (option.value.empty()) {
      description.add_options()(name.c_str(), help.c_str());
    } else {
      description.add_options()(name.c_str(),
                                po::value<std::string>()->value_name(std::string(option.value)),
                                help.c_str());
    }
  }
  description.add_options()("help,h", "print this help")("version", "print the version");
  return description;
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
std::vector<po::option> take_board_or_value(std::vector<std::string>& words,
                                            const std::vector<Option>& options) {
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
  for (const Option& option : options) {
    const std::vector<std::string> names = split(option.name, ',');
    const bool is_empty = word == "--" + names.front() + "=";
    const bool awaits_value =
        word == "--" + names.front() || (names.size() > 1 && word == "-" + names.back());
    if (option.value.empty() || !(is_empty || awaits_value)) continue;
    const bool is_missing = awaits_value && words.size() == 1;
    const std::string value = is_empty || is_missing ? "" : words[1];
    if (is_missing || (value.empty() && names.front() != "moves")) {
      throw InputError("{} needs a value: {}", word, option.value);
    }
    words.erase(words.begin(), words.begin() + (is_empty ? 1 : 2));
    return {po::option(names.front(), {value})};
  }
  return {};
}

// No abbreviations: a new option must never change what an old command line means.
po::command_line_parser parser_of(const std::vector<std::string>& words,
                                  const std::vector<Option>& options,
                                  const po::options_description& description) {
  po::command_line_parser parser(words);
  parser.options(description)
      .style(po::command_line_style::unix_style & ~po::command_line_style::allow_guessing)
      .extra_style_parser([&options](std::vector<std::string>& rest) {
        return take_board_or_value(rest, options);
      });
  return parser;
}

InputError unknown_option(const std::string& word, const std::vector<Option>& options) {
  std::vector<std::string> known = {"--help", "--version"};
  for (const Option& option : options) known.push_back("--" + long_name(option));
  const std::string name = word.substr(0, word.find('='));
  if (const auto near = nearest_word(name, known)) {
    return InputError("unknown option {}; did you mean {}?", quote(name), *near);
  }
  return InputError("unknown option {}; --help lists the options", quote(name));
}

}  // namespace

std::string help_text(const Usage& usage) {
  std::ostringstream text;
  text << "Usage: " << usage.synopsis << "\n\n" << usage.description << "\n\n";
  text << describe(usage.options) << "\nExamples:\n  " << join(usage.examples, "\n  ") << "\n";
  return text.str();
}

std::optional<std::size_t> first_positional(const std::vector<std::string>& words,
                                            const std::vector<Option>& options) {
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

Arguments::Arguments(const std::vector<std::string>& words, const Usage& usage) {
  const po::options_description description = describe(usage.options);
  try {
    for (const po::option& given : parser_of(words, usage.options, description).run().options) {
      if (given.string_key.empty()) {
        positional_.push_back(given.value.front());
        continue;
      }
      if (!values_.emplace(given.string_key, join(given.value, "")).second &&
          !given.value.empty()) {
        throw InputError("--{} is given twice", given.string_key);
      }
    }
  } catch (const po::unknown_option& error) {
    throw unknown_option(error.get_option_name(), usage.options);
  } catch (const po::error& error) {
    throw InputError("{}", error.what());
  }
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  return has(name) ? std::optional(values_.at(name)) : std::nullopt;
}

std::optional<std::string> Arguments::choice(const std::string& name,
                                             const std::vector<std::string>& choices) const {
  if (!has(name)) return std::nullopt;
  const std::string value = fold(values_.at(name));
  if (std::ranges::find(choices, value) != choices.end()) return value;
  throw InputError("--{} must be one of {}, not {}", name, join(choices, ", "),
                   quote(values_.at(name)));
}

std::optional<int> Arguments::integer(const std::string& name, int least, int most) const {
  if (!has(name)) return std::nullopt;
  const auto value = parse_integer(fold(values_.at(name)));
  if (value && *value >= least && *value <= most) return value;
  throw InputError("--{} needs a whole number from {} to {}, not {}", name, least, most,
                   quote(values_.at(name)));
}

std::optional<std::uint64_t> Arguments::size(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  if (const auto bytes = parse_byte_size(values_.at(name))) return bytes;
  throw InputError("--{} needs a size such as 500M or 4G, not {}", name, quote(values_.at(name)));
}

std::optional<double> Arguments::real(const std::string& name, double least, double most) const {
  if (!has(name)) return std::nullopt;
  const auto value = parse_real(fold(values_.at(name)));
  if (value && *value >= least && *value <= most) return value;
  throw InputError("--{} needs a number from {} to {}, not {}", name, least, most,
                   quote(values_.at(name)));
}

}  // namespace plybase
