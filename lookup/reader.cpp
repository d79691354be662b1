#include "lookup/reader.h"

#include "schema/open.h"

namespace plybase {

bool is_there(const Path& path) {
  std::error_code ignored;
  return std::filesystem::symlink_status(path, ignored).type() !=
         std::filesystem::file_type::not_found;
}

Database& Reader::database() {
  if (!database_ && path_.empty()) {
    throw SystemError(Remedy{"make one with plybase-build, or name one with `db`"},
                      "there is no database here");
  }
  if (!database_) database_.emplace(open_database(path_));
  database_->hold();
  return *database_;
}

Database* Reader::database_if_any() {
  return database_ || (!path_.empty() && is_there(path_)) ? &database() : nullptr;
}

Oracle& Reader::oracle(const SharedRules& game) {
  const bool is_storable = game->geometry().cells() <= max_stored_cells;
  if (!is_storable && (!unstored_oracle_ || unstored_oracle_->rules().name() != game->name())) {
    unstored_oracle_ = std::make_unique<Oracle>(game, nullptr);
  }
  Oracle& found = is_storable ? database().oracle(*game) : *unstored_oracle_;
  found.set_effort(effort_);
  return found;
}

Oracle* Reader::stored_oracle(const Rules& rules) {
  if (rules.geometry().cells() > max_stored_cells) return nullptr;
  const Database* found = database_if_any();
  const GameInfo* game = found == nullptr ? nullptr : found->find(rules);
  return game == nullptr ? nullptr : &oracle(game->rules);
}

void Reader::release() {
  if (database_) database_->release();
}

SharedRules Reader::game(const std::string& name) {
  if (const auto known = games_.find(name); known != games_.end()) return known->second;
  if (games_.size() > 100) games_.clear();
  return games_.emplace(name, make_game(name)).first->second;
}

}  // namespace plybase
