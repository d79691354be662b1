#include "commands/files/input.h"

#include <unistd.h>

#include <set>

#include "analysis/policies/policy_file.h"
#include "base/text.h"
#include "schema/open.h"

namespace plybase {

Input::Input(Request& request, const std::string& name, Notes note, bool takes_columns) {
  if (request.options().door() == Door::library && name.find('\n') != std::string::npos) {
    label_ = "the text";
    start(request, LineReader::of_text(name, label_), std::move(note), takes_columns);
    return;
  }
  if (name != "-" && holds_database(name)) {
    throw InputError(Remedy{"a database goes after `db`"},
                     "{} is a database or a compressed file, not text", quote(name));
  }
  if (name != "-") file_.emplace(name, File::Mode::read);
  label_ = file_ ? label_of(name) : "standard input";
  is_whole_ = std::filesystem::is_regular_file(file_ ? name : "/dev/stdin");
  start(request, LineReader(file_ ? file_->descriptor() : STDIN_FILENO, label_), std::move(note),
        takes_columns);
}

Input::Input(Request& request, std::string content, std::string label, Notes note)
    : label_(std::move(label)) {
  start(request, LineReader::of_text(std::move(content), label_), std::move(note), true);
}

void Input::start(Request& request, LineReader lines, Notes note, bool takes_columns) {
  const auto roles = takes_columns ? request.options().text("columns") : std::nullopt;
  RecordReader& reader =
      records_.emplace(std::move(lines), request.dialect(),
                       roles ? parse_roles(*roles) : ColumnRoles(), std::move(note));
  const SharedGame named_game = request.game_without_cells();
  has_cells_ = !named_game;
  if (named_game) {
    reader.expect_boards_of(named_game);
  } else if (const auto name = request.options().text("game")) {
    reader.expect_boards_of(request.reader().game_if_any(*name));
  } else {
    reader.expect_boards_among([games = request.reader().stored_games()] { return games; });
  }
  // The input may be slow to come.
  request.reader().release();
}

void Input::go_on_in(Request& request) {
  if (!has_cells_) records().expect_boards_of(request.game_without_cells());
}

std::pair<std::string, std::string> kind_of_player(const std::string& name) {
  const std::size_t colon = name.find(':');
  return {fold(trim(name.substr(0, colon))),
          colon == std::string::npos ? "" : name.substr(colon + 1)};
}

std::unique_ptr<Agent> policy_player(Request& request, const PlayerOrder& order) {
  const auto [kind, file] = kind_of_player(order.name);
  if (kind != "policy") return nullptr;
  if (trim(file).empty()) throw InputError("the player policy needs a file");
  Input input(request, file, request.notes());
  // The notes on a file that is then refused would only bury the error.
  std::set<std::string> notes;
  const auto keep = [&](const std::string& fact, const Remedy& remedy) {
    notes.insert(message_of(fact, remedy, request.options().door()));
  };
  auto policy =
      read_policy_file(order.rules, input.records(), input.label(), request.reading(),
                       order.on_illegal, request.options().choice<MissingQ>("missing-q"), keep);
  for (const std::string& note : notes) request.note(note);
  return policy;
}

}  // namespace plybase
