#include "builder/book/book.h"

#include <algorithm>

#include "schema/game_table.h"
#include "schema/packed_layout.h"

namespace plybase {
namespace {

Values back_up(const Rules& rules, Position canonical, BookLayers& layers) {
  BookLayer& layer = layers.with(canonical.pieces());
  const std::size_t index = layer.index_of(canonical);
  if (const std::optional<Values> known = layer.values(index)) return *known;
  const MoveList moves = rules.moves(canonical);
  if (moves.empty()) return Values::finished(rules.final_score(canonical));
  ensure(&layer != &layers.last() || moves[0] == pass_move,
         "a position of a book's last layer was not searched");
  Backup backup;
  for (const Move move : moves)
    backup.add(back_up(rules, rules.class_of(rules.play(canonical, move)), layers).before(move));
  layer.set_values(index, backup.result());
  return backup.result();
}

BlockContent block_of(std::span<const Position> classes,
                      const std::function<Values(Position)>& values_of) {
  BlockContent block;
  block.resize(classes.size(), false);
  for (std::size_t index = 0; const Position position : classes) {
    block.add_slice({position.occupied(), 1});
    block.keys[index] = key_in_slice(position);
    const Values values = values_of(position);
    block.set_minimax(index++, values.score, values.distance);
  }
  return block;
}

}  // namespace

void write_book(GameInfo& game, BookLayers& layers, const Connection& database) {
  const Rules& rules = *game.rules;
  const auto values_of = [&](Position position) { return back_up(rules, position, layers); };

  database.execute("BEGIN");
  for (const BookLayer& one : layers.all()) {
    const std::span<const Position> classes = one.classes();
    LayerInfo& layer =
        game.layers.emplace_back(LayerInfo{classes.front().pieces(), classes.size()});
    for (const Position position : classes)
      layer.orientations += rules.geometry().orientations(position);
    BlockWriter writer(database, game, layer.pieces);
    for (std::size_t first = 0; first < classes.size(); first += classes_per_block(game)) {
      const auto run =
          classes.subspan(first, std::min(classes_per_block(game), classes.size() - first));
      writer.write(seal_block(game, block_of(run, values_of), first));
    }
    layer.digest = writer.digest();
    write_layer(database, game.id, layer);
  }
  game.digest = game.digest_with(0);
  write_game(database, game);
  database.execute("COMMIT");
}

}  // namespace plybase
