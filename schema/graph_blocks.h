// The table `graph_blocks`: the classes of a game whose rules Plybase has, in their order. A block
// answers for all keys from its first up to its end, so one checked row also proves a class absent.
#pragma once

#include <map>

#include "base/memory_budget.h"
#include "base/progress.h"
#include "base/threads.h"
#include "schema/graph_table.h"

namespace plybase {

// The game's `classes` must be set, and it sets `classes_digest`. The workers call `class_at`.
void write_graph_blocks(const Connection& connection, GraphInfo& graph,
                        const std::function<ClassRecord(std::uint64_t number)>& class_at,
                        const Workers& workers, Progress& progress);

// All of it throws DamagedFile.
class GraphBlocks {
 public:
  GraphBlocks(const Connection& connection, GraphInfo graph);

  const GraphInfo& graph() const { return graph_; }
  std::optional<Values> find(Position position);
  // All classes in their order. It also checks that they are all there.
  void scan(const std::function<void(const ClassRecord&)>& take);

 private:
  // Its columns, with a plane for each of their bytes.
  struct Block {
    Position end;
    std::vector<Position> classes;
    std::string planes;
  };

  Block checked_block(const Statement& row) const;
  Values values_in(const Block& block, std::size_t index) const;
  [[noreturn]] void refuse() const;

  Connection connection_;
  GraphInfo graph_;
  Statement at_or_before_;
  // By their first keys.
  std::map<Position, Block, std::greater<>> cache_;
  MemoryClaim claim_{MemoryUse::cache};
};

}  // namespace plybase
