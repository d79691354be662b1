#include "terminal/console.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "base/errors.h"
#include "base/text.h"

namespace plybase {
namespace {

struct ClosedPipe : std::exception {};

const char* stop_message = "";

[[noreturn]] void output_failed() {
  if (errno == EPIPE) throw ClosedPipe();
  throw SystemError("cannot write to standard output: {}", std::strerror(errno));
}

void on_stop(int signal) {
  [[maybe_unused]] const auto ignored =
      write(STDERR_FILENO, stop_message, std::strlen(stop_message));
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// A file that we open must not take the place of a standard stream that the caller has closed.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) == -1) open("/dev/null", O_RDONLY);
  }
}

}  // namespace

int run_program(std::string_view name, int argc, char** argv,
                int (*body)(const std::vector<std::string>& arguments)) {
  occupy_closed_streams();
  // Both then show up as failed writes, after which destructors still run.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const int status = body({argv + 1, argv + argc});
    flush_output();
    return status;
  } catch (const ClosedPipe&) {
    return 0;
  } catch (const std::exception&) {
    const Failure failure = describe_failure(std::current_exception());
    std::fflush(stdout);
    tell(fmt::format("{}: {}", name, printable(failure.cause)));
    return failure.status;
  }
}

Failure describe_failure(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const InputError& error) {
    return {message_of(error, Door::terminal), 2};
  } catch (const Error& error) {
    return {message_of(error, Door::terminal), 1};
  } catch (const std::bad_alloc&) {
    return {"out of memory", 1};
  } catch (const std::exception& error) {
    return {error.what(), 1};
  }
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) output_failed();
}

void flush_output() {
  if (std::fflush(stdout) != 0) output_failed();
}

std::string wrapped(std::string_view text, const std::string& indent, std::size_t width) {
  std::string lines;
  for (const std::string& line : split(text, '\n')) {
    std::string_view rest = line;
    for (std::size_t end = 0;
         indent.size() + rest.size() > width &&
         (end = rest.rfind(' ', width - indent.size())) != std::string_view::npos;
         rest.remove_prefix(end + 1))
      lines += fmt::format("{}{}\n", indent, rest.substr(0, end));
    lines += fmt::format("{}{}\n", indent, rest);
  }
  return lines;
}

void tell(std::string_view line) {
  const std::string text = std::string(line) + '\n';
  std::fwrite(text.data(), 1, text.size(), stderr);
}

bool wants_colour() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value == nullptr ? "" : value);
  };
  return isatty(STDOUT_FILENO) != 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
}

void say_when_stopped(const char* message) {
  stop_message = message;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup, SIGHUP stays ignored.
    if (std::signal(signal, on_stop) == SIG_IGN && signal == SIGHUP) std::signal(signal, SIG_IGN);
  }
}

}  // namespace plybase
