// A command line, read by Boost.Program_options from a description that also gives the help text.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace plybase {

struct Option {
  // "output", or "output,o" with a short form.
  std::string_view name;
  // What its value is called. Empty for a switch.
  std::string_view value;
  std::string_view help;
};

struct Usage {
  std::string synopsis;
  std::string description;
  // --help and --version are always there.
  std::vector<Option> options;
  std::vector<std::string> examples;
};

std::string help_text(const Usage& usage);

// The index of the first word that is neither an option nor its value. A board that begins with
// '-' is such a word.
std::optional<std::size_t> first_positional(const std::vector<std::string>& words,
                                            const std::vector<Option>& options);

// All of it throws InputError, with the option's name.
class Arguments {
 public:
  Arguments(const std::vector<std::string>& words, const Usage& usage);

  const std::vector<std::string>& positional() const { return positional_; }
  bool has(const std::string& name) const { return values_.contains(name); }
  std::optional<std::string> text(const std::string& name) const;
  std::optional<std::string> choice(const std::string& name,
                                    const std::vector<std::string>& choices) const;
  std::optional<int> integer(const std::string& name, int least, int most) const;
  std::optional<double> real(const std::string& name, double least, double most) const;
  // "500M" or "4G", in bytes.
  std::optional<std::uint64_t> size(const std::string& name) const;

 private:
  std::vector<std::string> positional_;
  std::map<std::string, std::string> values_;
};

}  // namespace plybase
