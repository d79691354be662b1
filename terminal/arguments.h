// A command line, read by Boost.Program_options from the table of options, which also gives the
// help.
#pragma once

#include "options/options.h"

namespace plybase {

struct Usage {
  std::string synopsis;
  std::string description;
  std::vector<std::string> examples;
};

std::string help_text(const Usage& usage, const Options& options);

// The index of the first word that is neither an option of any command nor its value. A board that
// begins with '-' is such a word.
std::optional<std::size_t> first_positional(const std::vector<std::string>& words);

// Sets the options, and returns the other words. Throws InputError.
std::vector<std::string> read_arguments(const std::vector<std::string>& words, Options& options);

}  // namespace plybase
