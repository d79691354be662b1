#include "schema/graph_writer.h"

#include "schema/bulk_insert.h"
#include "schema/graph_blocks.h"

namespace plybase {

void write_graph(const Connection& connection, GraphInfo& graph, const GraphContent& content,
                 Progress& progress) {
  connection.execute("BEGIN");
  delete_graph(connection, graph.id);
  if (graph.rules)
    write_graph_blocks(connection, graph, content.class_at, content.workers, progress);
  GraphCoding coding(graph);
  std::uint64_t rows_digest = 0;
  BulkInsert names(connection, graph.id, graph.name, "graph_name_rows", graph.move_names, progress);
  for (std::uint64_t id = 0; id < graph.move_names; ++id) {
    const std::uint64_t checksum = coding.name_checksum(id, content.name(id));
    names.add(graph.id, id, content.name(id), checksum);
    rows_digest = chain(rows_digest, checksum);
  }

  graph.rules_digest = chain(rows_digest, graph.start);
  BulkInsert rows(connection, graph.id, graph.name, "graph_position_rows", graph.positions,
                  progress);
  GraphPosition position;
  std::string moves;
  for (position.id = 0; position.id < graph.positions; ++position.id) {
    content.fill_position(position.id, position);
    coding.write_moves(position, moves);
    const std::uint64_t rules_hash = coding.rules_hash(position, moves);
    const std::uint64_t checksum = coding.checksum(position, rules_hash);
    const Values& values = position.values;
    const auto random = [&](double RandomPlay::*field) {
      return values.random ? std::optional(*values.random.*field) : std::nullopt;
    };
    rows.add(coding.row_id(position.id), graph.id, position.board, number(position.to_move),
             position.stage, std::int64_t{position.parent}, values.score,
             values.is_endless ? std::nullopt : std::optional(values.distance),
             random(&RandomPlay::win), random(&RandomPlay::draw), random(&RandomPlay::loss),
             random(&RandomPlay::score), Blob{moves}, position.text, checksum);
    graph.rules_digest = chain(graph.rules_digest, rules_hash);
    rows_digest = chain(rows_digest, checksum);
  }
  graph.digest = graph.digest_with(rows_digest);
  write_graph_entry(connection, graph);
  connection.execute("COMMIT");
}

}  // namespace plybase
