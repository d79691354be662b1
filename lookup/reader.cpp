#include "lookup/reader.h"

#include <algorithm>

#include "base/platform.h"
#include "base/text.h"
#include "notation/rules_file.h"
#include "schema/open.h"

namespace plybase {

// Programs and libraries are installed at different depths, and an installation may have been
// moved.
Path shipped_folder() {
  std::error_code ignored;
  const auto [file, is_program] = own_file();
  // NOLINTNEXTLINE(bugprone-branch-clone): the two differ where libraries lie deeper, as on Debian.
  const char* const data = is_program ? PLYBASE_DATA_FROM_BIN : PLYBASE_DATA_FROM_LIB;
  return std::filesystem::weakly_canonical(file.parent_path() / data / "plybase", ignored);
}

bool is_there(const Path& path) {
  std::error_code ignored;
  return std::filesystem::symlink_status(path, ignored).type() !=
         std::filesystem::file_type::not_found;
}

Database& Reader::database() {
  if (!database_ && path().empty()) {
    throw SystemError(Remedy{"make one with plybase-build, or name one with `db`"},
                      "there is no database here");
  }
  if (!path().empty() && !(database_ && database_->is_held())) {
    const DatabaseFile::Edition edition = file_->edition();
    if (!database_) {
      database_.emplace(file_->open(edition));
    } else if (edition != edition_) {
      database_->reconnect(file_->open(edition));
    }
    edition_ = edition;
  }
  database_->hold();
  return *database_;
}

Database* Reader::database_if_any() {
  const bool has_file =
      database_ ||
      (!path().empty() && (is_there(path()) || file_->edition() != DatabaseFile::Edition{}));
  return has_file ? &database() : nullptr;
}

Oracle& Reader::oracle(const SharedRules& game) {
  if (Oracle* stored = stored_oracle(*game)) return *stored;
  if (!path().empty() && game->geometry().cells() <= max_cells_usually_stored &&
      effort_.values.value_or(Detail::all) == Detail::all)
    database();
  return any_oracle(game);
}

Oracle& Reader::any_oracle(const SharedRules& game) {
  if (Oracle* stored = stored_oracle(*game)) return *stored;
  if (!unstored_oracle_ || unstored_oracle_->rules().identity() != game->identity()) {
    unstored_oracle_ = std::make_unique<Oracle>(game, nullptr);
  }
  unstored_oracle_->set_effort(effort_);
  return *unstored_oracle_;
}

Oracle* Reader::stored_oracle(const Rules& rules) {
  Database* holder = database_if_any();
  if (holder == nullptr || holder->find(rules) == nullptr) {
    if (!rules.definition().empty()) return nullptr;
    auto book = books_.find(rules.name());
    if (book == books_.end() && (shipped_.empty() || !is_there(book_path(rules)))) return nullptr;
    if (book == books_.end()) {
      require_shipped_file(book_path(rules));
      book = books_.emplace(rules.name(), open_database(book_path(rules))).first;
    }
    holder = &book->second;
    holder->hold();
  }
  Oracle& found = holder->oracle(rules);
  found.set_effort(effort_);
  return &found;
}

std::vector<SharedRules> Reader::book_games() {
  std::vector<SharedRules> games;
  std::error_code absent;
  std::vector<Path> files;
  if (!shipped_.empty()) files.assign(std::filesystem::directory_iterator(shipped_, absent), {});
  std::ranges::sort(files);
  for (const Path& file : files) {
    // The default database lies there too, and is named after no game.
    if (file.extension() == ".sqlite" && is_built_in(file.stem().string()))
      games.push_back(game(file.stem()));
  }
  return games;
}

SharedRules Reader::usual_game() {
  SharedRules tictactoe = game("tictactoe");
  const Database* found = database_if_any();
  if (found == nullptr || found->find(*tictactoe) != nullptr) return tictactoe;
  if (found->games().size() == 1) return game(found->games().front().rules->identity());
  throw InputError(Remedy{"say which game with `game`"}, "{} has {}", found->connection().label(),
                   found->game_names());
}

CandidateGames Reader::candidates() {
  const auto stored = [this] {
    std::vector<SharedRules> games;
    if (const Database* found = database_if_any()) {
      for (const GameInfo& one : found->games()) games.push_back(game(one.rules->identity()));
    }
    return games;
  };
  return {[this](const std::string& name) { return game(name); }, [this] { return usual_game(); },
          stored, [this] { return book_games(); }};
}

void Reader::release() {
  if (database_) database_->release();
  for (auto& [name, book] : books_) book.release();
}

SharedRules Reader::game_if_any(const std::string& name) {
  try {
    return game(name);
  } catch (const InputError&) {
    return nullptr;
  }
}

const Rules* Reader::described_game(const std::string& name) {
  const Database* holder = is_built_in(name) ? nullptr : database_if_any();
  if (holder == nullptr) return nullptr;
  for (const GameInfo& one : holder->games()) {
    if (fold(one.rules->name()) == fold(trim(name))) return one.rules.get();
  }
  return nullptr;
}

// A file or the database may change, so what they hold is remembered by its content.
SharedRules Reader::game(const std::string& name) {
  if (const auto known = games_.find(name); known != games_.end()) return known->second;
  if (games_.size() > 100) games_.clear();
  const bool is_path = is_rules_path(name);
  if (is_path && !takes_rules_paths_)
    throw InputError(
        "a request names no file; name a game of the database, or give the text of the rules");
  if (const Rules* stored = is_path || is_rules_text(name) ? nullptr : described_game(name))
    return game(stored->identity());
  const std::string text = is_path ? read_rules_file(name) : name;
  if (const auto known = games_.find(text); known != games_.end()) return known->second;
  try {
    return games_.emplace(text, game_of_text(text, first_mark_)).first->second;
  } catch (InputError& error) {
    if (is_path) error.prefix(label_of(name));
    if (!is_rules_text(text)) suggest_described_game(name);
    throw;
  }
}

void Reader::suggest_described_game(const std::string& name) {
  const Database* holder = database_if_any();
  if (holder == nullptr) return;
  std::vector<std::string> names;
  for (const GameInfo& one : holder->games()) {
    if (!one.rules->definition().empty()) names.push_back(fold(one.rules->name()));
  }
  if (const auto near = nearest_word(fold(name), names))
    throw InputError("unknown game {}; did you mean {}?", quote(name), quote(*near));
}

}  // namespace plybase
