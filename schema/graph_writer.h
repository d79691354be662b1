// Writing a solved graph.
#pragma once

#include <functional>

#include "base/progress.h"
#include "base/threads.h"
#include "schema/graph_rows.h"

namespace plybase {

// What a writer is to store. It asks for each position and name by its id, in their order.
struct GraphContent {
  std::function<void(Node id, GraphPosition& position)> fill_position;
  std::function<std::string(std::uint64_t name_id)> name;
  // For a game that has rules, in the order of their positions.
  std::function<ClassRecord(std::uint64_t number)> class_at;
  Workers workers;
};

// Into a file of format 2. It fills in the graph's digests.
void write_graph(const Connection& connection, GraphInfo& graph, const GraphContent& content,
                 Progress& progress);

}  // namespace plybase
