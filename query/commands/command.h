// The commands of `plybase`, one file each, which put results into words and pictures. main.cpp
// lists them, and options/table.cpp has their options.
#pragma once

#include "commands/request.h"
#include "terminal/arguments.h"
#include "terminal/console.h"

namespace plybase {

struct Command {
  std::string_view name;
  std::string_view summary;
  Usage usage;
  // Returns the exit status.
  int (*run)(Request& request);
};

Command show_command();
Command batch_command();
Command games_command();
Command info_command();
Command search_command();
Command tree_command();
Command play_command();
Command review_command();
Command grade_command();
Command sample_command();
Command export_command();
Command verify_command();
Command match_command();
Command gtp_command();
Command serve_command();

// Prints a result. On a terminal, the progress bar first makes way for it.
void print(Request& request, std::string_view text);
// Prints the command's JSON, and returns the exit status.
int print_json(Request& request);
// While it lives, a slow search shows on standard error.
RequestClock::Watch showing_solves(Request& request);
// The option `output`, once its name has been checked.
std::optional<std::string> picture_name(const Request& request);

// A game's names and title on one line, and its rules below.
std::string game_heading(const std::string& names, const std::string& title,
                         const std::string& rules);
// For a command's help.
std::string any_player_forms();

}  // namespace plybase
