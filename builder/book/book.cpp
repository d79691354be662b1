#include "builder/book/book.h"

#include <algorithm>

#include "base/text.h"
#include "schema/game_table.h"
#include "schema/packed_layout.h"
#include "search/exact/exact_solver.h"

namespace plybase {
namespace {

constexpr std::size_t most_classes_in_layer = 20'000'000;
constexpr double most_seconds_a_position = 1e5;

void sort_and_merge(std::vector<Position>& classes) {
  std::ranges::sort(classes, stored_before);
  classes.erase(std::unique(classes.begin(), classes.end()), classes.end());
}

// With the positions after their passes.
std::vector<Position> layer_of(const Rules& rules, std::vector<Position> classes) {
  sort_and_merge(classes);
  for (std::size_t i = 0, placed = classes.size(); i < placed; ++i) {
    if (rules.status(classes[i]) == Status::pass)
      classes.push_back(rules.class_of(classes[i].passed()));
  }
  sort_and_merge(classes);
  return classes;
}

Values back_up(const Rules& rules, Position canonical, int last_pieces, SolvedPositions& solved) {
  if (const auto known = solved.find(canonical); known != solved.end()) return known->second;
  const MoveList moves = rules.moves(canonical);
  if (moves.empty()) return Values::finished(rules.final_score(canonical));
  ensure(canonical.pieces() < last_pieces || moves[0] == pass_move,
         "a position of a book's last layer was not searched");
  Backup backup;
  for (const Move move : moves) {
    backup.add(back_up(rules, rules.class_of(rules.play(canonical, move)), last_pieces, solved)
                   .before(move));
  }
  return solved[canonical] = backup.result();
}

BlockContent block_of(std::span<const Position> classes,
                      const std::function<Values(Position)>& values_of) {
  BlockContent block;
  for (const Position position : classes) {
    if (block.slices.empty() || block.slices.back().occupied != position.occupied())
      block.slices.push_back({position.occupied()});
    ++block.slices.back().classes;
    block.keys.push_back(key_in_slice(position));
    const Values values = values_of(position);
    block.values.push_back(
        {static_cast<std::int8_t>(values.score), static_cast<std::uint8_t>(values.distance)});
  }
  return block;
}

}  // namespace

BookLayers find_book_layers(const Rules& rules, int placements) {
  BookLayers layers = {layer_of(rules, {rules.class_of(rules.start())})};
  while (std::ssize(layers) <= placements) {
    std::vector<Position> children;
    for (const Position position : layers.back()) {
      for (const int cell : Cells(rules.placements(position)))
        children.push_back(rules.class_of(rules.place(position, cell)));
      if (children.size() <= most_classes_in_layer) continue;
      throw LimitError(Remedy{fmt::format("`book {}` would fit", layers.size() - 1)},
                       "the book of {} is too large: the limit is {} moves into one layer",
                       rules.name(), with_commas(most_classes_in_layer));
    }
    if (children.empty()) return layers;
    layers.push_back(layer_of(rules, std::move(children)));
  }
  if (rules.kinship().family != Kinship::Family::generic &&
      make_exact_solver(rules)->least_seconds(layers.back().front()) > most_seconds_a_position) {
    throw LimitError("a position of {} after {} would take days to solve, at the least",
                     rules.name(), counted(placements, "placement"));
  }
  return layers;
}

void write_book(GameInfo& game, const BookLayers& layers, SolvedPositions solved,
                const Connection& database) {
  const Rules& rules = *game.rules;
  const int last_pieces = layers.back().front().pieces();
  const auto values_of = [&](Position position) {
    return back_up(rules, position, last_pieces, solved);
  };

  database.execute("BEGIN");
  for (const std::vector<Position>& classes : layers) {
    LayerInfo& layer =
        game.layers.emplace_back(LayerInfo{classes.front().pieces(), classes.size()});
    for (const Position position : classes)
      layer.orientations += rules.geometry().orientations(position);
    BlockWriter writer(database, game, layer.pieces);
    for (std::size_t first = 0; first < classes.size(); first += classes_per_block(game)) {
      const auto run = std::span(classes).subspan(
          first, std::min(classes_per_block(game), classes.size() - first));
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
