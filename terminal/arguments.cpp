#include "terminal/arguments.h"

#include <algorithm>
#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <sstream>

#include "base/errors.h"
#include "base/text.h"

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

const Option* option_awaiting_value(const std::string& word, const std::vector<Option>& options) {
  for (const Option& option : options) {
    const std::vector<std::string> names = split(option.name, ',');
    const bool matches =
        word == "--" + names.front() || (names.size() > 1 && word == "-" + names.back());
    if (matches && !option.value.empty()) return &option;
  }
  return nullptr;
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

std::vector<std::size_t> positional_indices(const std::vector<std::string>& words,
                                            const std::vector<Option>& options) {
  std::vector<std::size_t> indices;
  bool options_ended = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (!options_ended && words[i] == "--") {
      options_ended = true;
    } else if (options_ended || !is_option(words[i])) {
      indices.push_back(i);
    } else if (option_awaiting_value(words[i], options) != nullptr) {
      ++i;
    }
  }
  return indices;
}

Arguments::Arguments(const std::vector<std::string>& words, const Usage& usage) {
  const std::vector<std::size_t> indices = positional_indices(words, usage.options);
  // Boost gets only the options, each joined to its value, which may then begin with '-'.
  std::vector<std::string> option_words;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (std::ranges::binary_search(indices, i)) {
      positional_.push_back(words[i]);
    } else if (const Option* option = option_awaiting_value(words[i], usage.options)) {
      const bool may_be_empty = long_name(*option) == "moves";
      if (i + 1 == words.size() || (words[i + 1].empty() && !may_be_empty)) {
        throw InputError("{} needs a value: {}", words[i], option->value);
      }
      ++i;
      option_words.push_back("--" + long_name(*option) + "=" + (words[i].empty() ? " " : words[i]));
    } else if (words[i] != "--") {
      option_words.push_back(words[i]);
    }
  }

  // No abbreviations: a new option must never change what an old command line means.
  const int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
  const po::options_description description = describe(usage.options);
  try {
    for (const po::option& given :
         po::command_line_parser(option_words).options(description).style(style).run().options) {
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

std::optional<double> Arguments::real(const std::string& name, double least, double most) const {
  if (!has(name)) return std::nullopt;
  const auto value = parse_real(fold(values_.at(name)));
  if (value && *value >= least && *value <= most) return value;
  throw InputError("--{} needs a number from {} to {}, not {}", name, least, most,
                   quote(values_.at(name)));
}

}  // namespace plybase
