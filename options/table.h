// The one table of options. Each door's parsing, --help, the man pages and the completion all come
// from it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace plybase {

// The ways in. Python comes through the C library.
enum class Door : std::uint8_t { terminal, library, javascript, http, sql };

// The doors that take an option.
enum class Reach : std::uint8_t {
  every_door,
  // Those whose user owns the process: all but HTTP and SQL.
  own_process,
  // The command line and the C library, which have files and threads.
  native,
  terminal_only,
  library_only
};

struct OptionType {
  enum Kind : std::uint8_t { flag, text, choice, integer, real, size };

  Kind kind = flag;
  // What help calls the value: "N", or the choices as "a|b".
  std::string_view placeholder;
  double least = 0;
  double most = 0;
};

struct Option {
  std::string_view name;
  OptionType type;
  // Empty if it has no default, or one that depends on the game, which `help` then tells.
  std::string_view usual;
  std::string help;
  // Separated by blanks. A name has one row for each thing that it means.
  std::string commands;
  Reach reach = Reach::every_door;
  // Its short form on the command line.
  char letter = 0;

  bool passes(Door door) const;
  // The command line takes these without their names.
  bool is_positional() const { return help.empty(); }
};

const std::vector<Option>& option_table();

}  // namespace plybase
