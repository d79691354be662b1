// The `rows` layout: a row for each class, position and move, behind the public views.
#pragma once

#include <memory>
#include <vector>

#include "base/progress.h"
#include "schema/class_store.h"
#include "schema/hash.h"

namespace plybase {

std::unique_ptr<ClassStore> open_rows(const Connection& connection, const GameInfo& game);

// Writes a game's classes, positions and moves, going on from those that are there, and fills in
// its digests. `classes` are in stored order.
void write_rows(const Connection& connection, GameInfo& game,
                const std::vector<ClassRecord>& classes, Progress& progress);

// Takes a game's rows of `position_rows` and then of `move_rows`, each in the order of its key.
class ViewDigest {
 public:
  void add_position(std::string_view board, std::int64_t to_move, std::int64_t status,
                    std::int64_t position_id, std::int64_t class_id) {
    take(hasher_.text(board).number(to_move).number(status).number(position_id).number(class_id));
  }
  void add_move(std::int64_t position_id, std::int64_t cell, std::string_view next_board,
                std::optional<std::int64_t> next_class_id) {
    take(hasher_.number(position_id)
             .number(cell)
             .text(next_board)
             .number(next_class_id.value_or(-1)));
  }
  std::uint64_t result() const { return digest_; }

 private:
  void take(Hasher& row) {
    digest_ = row.result(digest_);
    row.clear();
  }

  Hasher hasher_;
  std::uint64_t digest_ = 0;
};

// Of the rows that are in the file.
std::uint64_t view_digest(const Connection& connection, const GameInfo& game);

std::uint64_t class_checksum(std::uint64_t seed, std::uint64_t class_id, std::string_view key,
                             const Values& values);

}  // namespace plybase
