#include "builder/book/book_layers.h"

#include <tbb/parallel_sort.h>

#include <algorithm>

#include "base/text.h"
#include "builder/plan/forecast.h"
#include "search/exact/exact_solver.h"
#include "search/exact/transposition_table.h"

namespace plybase {
namespace {

constexpr std::size_t most_moves_into_layer = 20'000'000;
constexpr double most_seconds_a_position = 1e5;
// What the solver's least table and SQLite's pages take.
constexpr std::uint64_t bytes_beside_layers = 3 << 20;

}  // namespace

std::size_t BookLayer::index_of(Position canonical) const {
  const auto found = std::ranges::lower_bound(classes(), canonical, stored_before);
  ensure(found != classes().end() && *found == canonical, "a class is missing from a book");
  return found - classes().begin();
}

std::optional<Values> BookLayer::values(std::size_t index) const {
  const auto [score, length] = outcomes_[index];
  return length == 0 ? std::nullopt : std::optional(Values{score, length - 1});
}

void BookLayer::set_values(std::size_t index, const Values& values) {
  outcomes_[index] = {static_cast<std::int8_t>(values.score),
                      static_cast<std::uint8_t>(values.distance + 1)};
}

BookLayers::BookLayers(const Rules& rules, int placements) : rules_(rules) {
  add(layers_.emplace_back(2), rules.start());
  finish(last());
  while (std::ssize(layers_) <= placements) {
    std::size_t moves = 0;
    for (const Position position : last().classes()) moves += count(rules.placements(position));
    if (moves == 0) return;
    if (moves > most_moves_into_layer) refuse(layers_.size() - 1);
    refuse_if_far_too_large(placements);
    add_layer(moves);
  }
  if (const auto solver = make_exact_solver(rules, {1, least_table_bytes});
      solver->least_seconds(last().classes().front()) > 1 &&
      looks_hopeless(*solver, last().classes().front(), most_seconds_a_position)) {
    throw LimitError("a position of {} after {} would take days to solve, at the least",
                     rules.name(), counted(placements, "placement"));
  }
  // The order in which the last layer is searched.
  claim(bytes_of_finished_ + last().classes().size() * sizeof(OrientedClass));
}

void BookLayers::add_layer(std::size_t moves) {
  const BookLayer& parents = last();
  BookLayer& layer = layers_.emplace_back((rules_.has_passes() ? 2 : 1) * moves);
  for (const Position position : parents.classes()) {
    for (const int cell : Cells(rules_.placements(position)))
      add(layer, rules_.place(position, cell));
  }
  finish(layer);
}

// With the position after its pass.
void BookLayers::add(BookLayer& layer, Position position) {
  if (layer.size_ >= sorted_ + unsorted_room_) drop_repeats(layer);
  layer.classes_[layer.size_++] = rules_.class_of(position);
  if (rules_.status(position) == Status::pass)
    layer.classes_[layer.size_++] = rules_.class_of(position.passed());
}

// Now and then, so that the part of the array that is ever touched stays close to the layer's size.
void BookLayers::drop_repeats(BookLayer& layer) {
  Position* first = layer.classes_.data();
  // All have one number of pieces.
  tbb::parallel_sort(first, first + layer.size_, [](Position a, Position b) {
    return std::pair(a.occupied(), a.mover) < std::pair(b.occupied(), b.mover);
  });
  sorted_ = layer.size_ = std::unique(first, first + layer.size_) - first;
  unsorted_room_ = std::max<std::size_t>(sorted_ / 4, 1 << 14);
  claim(bytes_of_finished_ + (sorted_ + unsorted_room_) * sizeof(Position));
}

void BookLayers::finish(BookLayer& layer) {
  drop_repeats(layer);
  layer.classes_.shrink(layer.size_);
  layer.outcomes_.grow_and_discard(layer.size_);
  bytes_of_finished_ += layer.size_ * (sizeof(Position) + sizeof(BookLayer::Outcome));
  sorted_ = unsorted_room_ = 0;
}

void BookLayers::claim(std::uint64_t bytes) {
  claim_.require(bytes + bytes_beside_layers, "the book of " + rules_.name(),
                 {"a smaller `book` needs less"});
}

// A layer has at least as many moves into it as classes, and a forecast is seldom off by half.
void BookLayers::refuse_if_far_too_large(int placements) {
  std::vector<LayerSize> known;
  known.reserve(layers_.size());
  for (const BookLayer& layer : layers_)
    known.push_back({static_cast<std::uint64_t>(layer.pieces()), layer.classes().size()});
  const std::vector<LayerSize> forecast = forecast_layers(rules_, known);
  for (int layer = 0; layer < std::ssize(forecast) && layer <= placements; ++layer) {
    if (forecast[layer].classes > 4 * most_moves_into_layer) refuse(layers_.size() - 1);
  }
}

void BookLayers::refuse(std::size_t placements_that_fit) const {
  throw LimitError(Remedy{fmt::format("`book {}` would fit", placements_that_fit)},
                   "the book of {} is too large: the limit is {} moves into one layer",
                   rules_.name(), with_commas(most_moves_into_layer));
}

}  // namespace plybase
