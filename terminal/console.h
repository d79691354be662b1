// The standard streams, signals and exit status, as both programs treat them.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/progress.h"
#include "options/options.h"

namespace plybase {

// Runs a program's body and turns what it throws into one line and an exit status: 1 if a file or
// the system failed, 2 for wrong input. A closed pipe ends the program quietly.
int run_program(std::string_view name, int argc, char** argv,
                int (*body)(const std::vector<std::string>& arguments));

// The same two for any exception.
struct Failure {
  std::string cause;
  int status;
};
Failure describe_failure(const std::exception_ptr& failure);

// Results, to standard output. Both throw SystemError if the write fails.
void print(std::string_view text);
void flush_output();

// Each line of the text, indented and broken at blanks to fit the width.
std::string wrapped(std::string_view text, const std::string& indent, std::size_t width);

// One line to standard error.
void tell(std::string_view line);

// Whether standard output is a terminal and NO_COLOR is not set.
bool wants_colour();

// Ctrl-C, SIGTERM and SIGHUP still end the program, after this message.
void say_when_stopped(const char* message);

// A bar on a terminal, and otherwise a plain line every two seconds.
std::unique_ptr<Progress> progress_meter();

}  // namespace plybase
