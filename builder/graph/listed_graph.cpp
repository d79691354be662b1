#include "builder/graph/listed_graph.h"

#include <algorithm>

#include "base/text.h"
#include "base/units.h"

namespace plybase {

GraphListing::GraphListing(std::string name, std::string description,
                           std::function<std::string(std::size_t)> place)
    : listed_{std::move(name), std::move(description)}, place_(std::move(place)) {}

void GraphListing::add(const ListedPositions& batch) {
  std::vector<std::uint32_t> names;
  std::vector<Node> children;
  names_.number_all(batch.move_names, names);
  boards_.number_all(batch.next_boards, children);
  add_positions(batch, names, children);
}

void GraphListing::add(const ListedPositions& batch, std::span<const std::uint32_t> names,
                       std::span<const Node> children) {
  std::vector<std::uint32_t> ours;
  names_.number_all(batch.move_names, ours);
  sources_names_.insert(sources_names_.end(), ours.begin(), ours.end());
  ours.clear();
  for (const std::uint32_t name : names) {
    if (name >= sources_names_.size()) throw InputError("a move has no name");
    ours.push_back(sources_names_[name]);
  }
  add_positions(batch, ours, children);
}

void GraphListing::add_positions(const ListedPositions& batch, std::span<const std::uint32_t> names,
                                 std::span<const Node> children) {
  std::vector<std::uint32_t> boards;
  boards_.number_all(batch.boards, boards);
  node_of_board_.resize(boards_.list().size(), no_node);
  last_use_.resize(names_.list().size());
  for (const std::uint32_t board : boards) __builtin_prefetch(&node_of_board_[board]);
  MoveGraph& graph = listed_.graph;
  for (std::size_t i = 0, first = 0; i < boards.size(); first += batch.positions[i++].moves) {
    const ListedPositions::One& position = batch.positions[i];
    const std::span own_names = names.subspan(first, position.moves);
    const std::span own_children = children.subspan(first, position.moves);
    Node& node = node_of_board_[boards[i]];
    check_names(position, own_names);
    if (node != no_node) {
      if (is_listed_so(node, position, own_names, own_children)) continue;
      throw InputError("{}the position {} is listed twice, in different ways",
                       place_(position.line), quote(batch.boards[i]));
    }
    node = graph.size();
    listed_.names.insert(listed_.names.end(), own_names.begin(), own_names.end());
    graph.children.insert(graph.children.end(), own_children.begin(), own_children.end());
    graph.add_position(position.to_move, position.result);
    listed_.board_numbers.push_back(boards[i]);
    if (position.text.empty()) continue;
    while (listed_.texts.size() < node) listed_.texts.add("");
    listed_.texts.add(position.text);
  }
}

void GraphListing::check_names(const ListedPositions::One& position,
                               std::span<const std::uint32_t> names) {
  ++checked_;
  for (const std::uint32_t name : names) {
    if (std::exchange(last_use_[name], checked_) != checked_) continue;
    throw InputError("{}a position has two moves named {}", place_(position.line),
                     quote(names_.list()[name]));
  }
}

// The order of its moves does not count.
bool GraphListing::is_listed_so(Node node, const ListedPositions::One& position,
                                std::span<const std::uint32_t> names,
                                std::span<const Node> children) const {
  const auto moves_of = [](std::span<const std::uint32_t> its_names,
                           std::span<const Node> its_children) {
    std::vector<std::pair<std::uint32_t, Node>> moves;
    moves.reserve(its_children.size());
    for (std::size_t i = 0; i < its_children.size(); ++i)
      moves.emplace_back(its_names[i], its_children[i]);
    std::ranges::sort(moves);
    return moves;
  };
  const MoveGraph& graph = listed_.graph;
  return graph.to_move[node] == position.to_move && graph.results[node] == position.result &&
         listed_.text(node) == position.text &&
         moves_of(std::span(listed_.names).subspan(graph.first_move[node]),
                  graph.children_of(node)) == moves_of(names, children);
}

void GraphListing::claim_memory(MemoryClaim& claim, std::uint64_t others_bytes) const {
  constexpr std::uint64_t most_positions = 1'000'000'000;
  constexpr std::uint64_t most_moves = 4'000'000'000;
  const std::uint64_t boards = boards_.list().size();
  const std::uint64_t moves = listed_.names.size();
  if (std::max<std::uint64_t>(boards, names_.list().size()) > most_positions ||
      moves > most_moves) {
    throw LimitError("{} is past the limit of {} positions and {} moves", listed_.name,
                     with_commas(most_positions), with_commas(most_moves));
  }
  const std::uint64_t text = boards_.list().bytes() + names_.list().bytes() +
                             listed_.texts.bytes() + 8 * listed_.texts.size() +
                             48 * names_.list().size();
  // Measured. While it is read, a list that grows is there twice for a moment.
  const std::uint64_t to_read = 2 * text + 64 * boards + 12 * moves + others_bytes;
  const std::uint64_t to_solve =
      text + std::max(116 * boards + 8 * moves, 96 * boards + 12 * moves);
  // SQLite's pages, and the huge pages that have only been begun.
  const std::uint64_t slack = std::min<std::uint64_t>(to_solve / 2, 32 << 20);
  if (claim.try_resize(std::max(to_read, to_solve) + slack)) return;
  throw LimitError(Remedy{"`memory` allows more"},
                   "{} is too large for {} of memory, or has no end: {} positions so far",
                   listed_.name, byte_size(memory_bound()), with_commas(boards));
}

ListedGraph GraphListing::finish() {
  listed_.boards = boards_.take_list();
  listed_.move_names = names_.take_list();
  MoveGraph& graph = listed_.graph;
  for (std::size_t move = 0; move < graph.children.size(); ++move) {
    const std::uint32_t board = graph.children[move];
    graph.children[move] = board < node_of_board_.size() ? node_of_board_[board] : no_node;
    if (graph.children[move] != no_node) continue;
    const auto parent =
        std::ranges::upper_bound(graph.first_move, move) - graph.first_move.begin() - 1;
    throw InputError("{}the move {} of {} leads to {}, which is not listed", place_(0),
                     quote(listed_.move_names[listed_.names[move]]), quote(listed_.board(parent)),
                     board < listed_.boards.size() ? quote(listed_.boards[board]) : "a position");
  }
  return std::move(listed_);
}

}  // namespace plybase
