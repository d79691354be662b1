// The typed errors of all libraries. Each message is one line that names the cause. Only a `main`
// turns them into an exit status.
#pragma once

#include <fmt/format.h>

#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace plybase {

// Advice that names a setting. A library does not know how its user sets one, so the setting stands
// in backticks with any value: "`depth 2` would fit".
struct Remedy {
  std::string text;
};

class Error : public std::exception {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : cause_(fmt::format(format, std::forward<Args>(args)...)) {}
  template <class... Args>
  Error(Remedy remedy, fmt::format_string<Args...> format, Args&&... args)
      : cause_(fmt::format(format, std::forward<Args>(args)...)), remedies_{std::move(remedy)} {}

  // The cause alone.
  const char* what() const noexcept override { return cause_.c_str(); }
  const std::vector<Remedy>& remedies() const { return remedies_; }

  // For a caller that knows more, before it throws the error on.
  void prefix(std::string_view place) { cause_ = fmt::format("{}: {}", place, cause_); }
  void advise(const Remedy& remedy) { remedies_.push_back(remedy); }

 private:
  std::string cause_;
  std::vector<Remedy> remedies_;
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

// The input has two readings that people really mean. It is never passed over as unreadable.
class AmbiguousInput : public InputError {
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
  template <class... Args>
  explicit DamagedFile(fmt::format_string<Args...> format, Args&&... args)
      : SystemError(Remedy{"restore a copy of it, or build its games again into a new file"},
                    format, std::forward<Args>(args)...) {}
};

// Another program's file, or one of a newer format.
class UnsupportedFile : public SystemError {
 public:
  using SystemError::SystemError;
};

// A fault in Plybase itself, caught before it could become a wrong value.
class InternalError : public Error {
 public:
  using Error::Error;
};

[[noreturn, gnu::noinline]] inline void throw_internal_error(const char* broken_promise) {
  throw InternalError("internal error: {}; please report it", broken_promise);
}

// A precondition that is checked in every build.
inline void ensure(bool holds, const char* broken_promise) {
  if (!holds) [[unlikely]] {
    throw_internal_error(broken_promise);
  }
}

}  // namespace plybase
