// Reading one game's classes, in either layout. Nothing is returned unchecked: a value has passed
// its checksum, and "not stored" is proven by two checked neighbours with consecutive ids.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/errors.h"
#include "schema/format.h"
#include "schema/sql.h"

namespace plybase {

// Damage to a game's classes: "FILE is damaged: GAME BOARD SIDE: cause".
class DamagedClass : public DamagedFile {
 public:
  DamagedClass(const std::string& label, const Rules& rules, std::optional<Position> position,
               const char* cause);

  const std::optional<State>& state() const { return state_; }
  const char* cause() const { return cause_; }

 private:
  std::optional<State> state_;
  const char* cause_;
};

struct LayerScan {
  // Gets the classes in stored order, some at a time. May be empty.
  std::function<void(std::vector<ClassRecord>)> take;
  // Hears of each row or block that fails its check. The scan goes on.
  std::function<void(const DamagedClass&)> complain = [](const DamagedClass& error) {
    throw error;
  };
};

class ClassStore {
 public:
  ClassStore(Connection connection, GameInfo game)
      : connection_(std::move(connection)), game_(std::move(game)) {}
  ClassStore(const ClassStore&) = delete;
  ClassStore& operator=(const ClassStore&) = delete;
  virtual ~ClassStore() = default;

  // Gives more than `detail` asks for where that costs nothing.
  virtual std::optional<Values> find(Position canonical, Detail detail) = 0;
  // `class_id` must be below the game's number of classes.
  virtual Position position_at(std::uint64_t class_id) = 0;
  // Frees what is cached, for a caller that will not come back to it.
  virtual void forget() = 0;
  // Returns the digest of what it read.
  virtual std::uint64_t scan(const LayerInfo& layer, const LayerScan& scan) = 0;

  const GameInfo& game() const { return game_; }
  const Connection& connection() const { return connection_; }

 protected:
  DamagedClass damage_at(std::optional<Position> position, const char* cause) const {
    return {connection_.label(), *game_.rules, position, cause};
  }

 private:
  Connection connection_;
  GameInfo game_;
};

std::unique_ptr<ClassStore> open_store(const Connection& connection, const GameInfo& game);

// Both read some layers, or the whole game, and compare what is there with the digests. They are
// false for damage of any kind.
bool are_whole(ClassStore& store, const std::vector<LayerInfo>& layers);
bool is_whole(ClassStore& store);
// Whether the game's digest follows from those of its layers and from the rows behind its views.
bool game_digest_follows(const ClassStore& store);

}  // namespace plybase
