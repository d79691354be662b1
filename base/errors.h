// The typed errors of all libraries. Each message is one line that names the cause and, where there
// is one, the remedy. Only a `main` turns them into an exit status.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace plybase {

class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

// The user's input or usage is wrong.
class InputError : public Error {
 public:
  using Error::Error;
};

// The request is well formed but past a limit that docs/limits.md states.
class LimitError : public InputError {
 public:
  using InputError::InputError;
};

// A file or the system failed.
class SystemError : public Error {
 public:
  using Error::Error;
};

// A Plybase file that was cut or altered.
class DamagedFile : public SystemError {
 public:
  using SystemError::SystemError;
};

// Another program's file, or one of a newer format.
class UnsupportedFile : public SystemError {
 public:
  using SystemError::SystemError;
};

}  // namespace plybase
