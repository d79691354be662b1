// Reading one graph. Nothing is returned unchecked: a row has passed its checksum, and "no such
// board" is proven by two checked neighbours with consecutive ids.
#pragma once

#include <functional>
#include <unordered_map>

#include "base/errors.h"
#include "base/memory_budget.h"
#include "schema/graph_rows.h"

namespace plybase {

// "FILE is damaged: GAME BOARD: cause".
class DamagedPosition : public DamagedFile {
 public:
  DamagedPosition(const std::string& label, const std::string& game, std::string board,
                  const char* cause);

  // Empty if it is not known.
  const std::string& board() const { return board_; }
  const char* cause() const { return cause_; }

 private:
  std::string board_;
  const char* cause_;
};

// What it returns lasts until its next call.
class GraphStore {
 public:
  GraphStore(const Connection& connection, GraphInfo graph);

  const GraphInfo& graph() const { return graph_; }
  const GraphPosition& position(Node id);
  // Null if there is none.
  const GraphPosition* position_named(std::string_view board);
  const std::string& move_name(std::uint32_t name_id);

  // Reads all rows in their order, and returns whether they match the digests. `complain` hears of
  // each that fails its check, and the scan goes on.
  bool scan(const std::function<void(const GraphPosition&)>& take,
            const std::function<void(const DamagedPosition&)>& complain);
  // False for damage of any kind.
  bool is_whole();

 private:
  struct Row {
    GraphPosition position;
    std::uint64_t rules_hash;
    std::uint64_t checksum;
  };

  Row checked_row(const Statement& row);
  std::string checked_name(const Statement& row, std::uint64_t name_id);
  const GraphPosition& keep(GraphPosition position);
  void make_room(std::size_t bytes);
  DamagedPosition damage_at(std::string_view board, const char* cause) const;

  Connection connection_;
  GraphInfo graph_;
  GraphCoding coding_;
  Statement by_id_;
  Statement at_or_after_;
  Statement name_by_id_;
  std::unordered_map<Node, GraphPosition> positions_;
  std::unordered_map<std::uint32_t, std::string> names_;
  std::size_t cached_bytes_ = 0;
  std::size_t claimed_bytes_ = 0;
  MemoryClaim claim_{MemoryUse::cache};
};

}  // namespace plybase
