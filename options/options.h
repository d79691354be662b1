// The options of one request, checked against the table, and their names as each door writes them.
#pragma once

#include <optional>
#include <unordered_map>

#include "base/errors.h"
#include "options/table.h"

namespace plybase {

class Options {
 public:
  // Throws InputError if there is no such command.
  Options(std::string_view command, Door door);

  const std::string& command() const { return command_->first; }
  Door door() const { return door_; }
  // Those that the command takes through this door, in the table's order.
  std::vector<const Option*> rows() const;
  bool takes(std::string_view name) const;

  // A name may have _ for -. Throws InputError for an unknown name or a wrong value.
  void set(std::string_view name, std::string_view value);
  // From a JSON object. It passes over nulls, and takes a list or an object as its text.
  void set_all(std::string_view json);
  // Those of another's that this command takes.
  void inherit(const Options& other);
  void unset(std::string_view name);
  // For a name, as the user wrote it, that the command does not take.
  InputError unknown(std::string_view name) const;

  bool has(std::string_view name) const { return given(name) != nullptr; }
  // What was given, or else the default, or else nothing. A choice is in lower case.
  std::optional<std::string> text(std::string_view name) const;
  bool is(std::string_view name, std::string_view choice) const { return text(name) == choice; }
  bool is_on(std::string_view name) const { return is(name, "1"); }
  std::optional<int> integer(std::string_view name) const;
  std::optional<double> real(std::string_view name) const;
  std::optional<std::uint64_t> size(std::string_view name) const;
  template <class Enum>
  std::optional<Enum> choice(std::string_view name) const {
    const std::optional<int> place = place_among_choices(name);
    return place ? std::optional(static_cast<Enum>(*place)) : std::nullopt;
  }

  // Our own words, with each `setting` in them as this door writes it.
  std::string worded(std::string_view words) const;

 private:
  using Rows = std::unordered_map<std::string_view, const Option*>;

  const std::string* given(std::string_view name) const;
  const Option* row(std::string_view name) const;
  std::optional<int> place_among_choices(std::string_view name) const;

  const std::pair<const std::string, Rows>* command_;
  Door door_;
  // They are few, and a query in SQL makes them for each of its rows.
  std::vector<std::pair<std::string_view, std::string>> given_;
};

// As Options::set() checks it, for options whose command is not known yet.
void check_option_of_any_command(std::string_view name, std::string_view value, Door door);

// The cause, and each remedy whose settings the door has.
std::string message_of(const Error& error, Door door);
std::string message_of(const std::string& fact, const Remedy& remedy, Door door);

}  // namespace plybase
