// The commands of `plybase`, one file each, which put results into words and pictures.
// command_list.cpp has their help, and options/table.cpp has their options.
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

std::vector<Command> all_commands();

int run_show(Request& request);
int run_batch(Request& request);
int run_games(Request& request);
int run_info(Request& request);
int run_search(Request& request);
int run_tree(Request& request);
int run_play(Request& request);
int run_match(Request& request);
int run_review(Request& request);
int run_grade(Request& request);
int run_sample(Request& request);
int run_gtp(Request& request);
int run_serve(Request& request);
int run_export(Request& request);
int run_verify(Request& request);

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

}  // namespace plybase
