#include "schema/graph_rows.h"

#include <charconv>

namespace plybase {

GraphCoding::GraphCoding(const GraphInfo& graph)
    : first_row_(graph.id << 32),
      seed_(graph.seed()),
      names_(graph.move_names),
      positions_(graph.positions),
      name_digits_(std::to_string(names_).size()),
      id_digits_(std::to_string(positions_).size()) {}

void GraphCoding::write_moves(const GraphPosition& position, std::string& digits) const {
  digits.resize(position.moves.size() * (name_digits_ + id_digits_));
  char* next = digits.data();
  const auto put = [&](std::uint32_t number, std::size_t width) {
    for (std::size_t place = width; place-- > 0; number /= 10)
      next[place] = static_cast<char>('0' + number % 10);
    next += width;
  };
  for (const auto& [name, child] : position.moves) {
    put(name, name_digits_);
    put(child, id_digits_);
  }
}

bool GraphCoding::read_moves(std::string_view digits, GraphPosition& position) const {
  const auto take = [&](std::uint32_t& number, std::size_t width, std::uint64_t count) {
    const char* end = digits.data() + width;
    const auto [stop, fault] = std::from_chars(digits.data(), end, number);
    digits.remove_prefix(width);
    return stop == end && fault == std::errc() && number < count;
  };
  if (digits.size() % (name_digits_ + id_digits_) != 0) return false;
  position.moves.resize(digits.size() / (name_digits_ + id_digits_));
  for (auto& [name, child] : position.moves) {
    if (!take(name, name_digits_, names_) || !take(child, id_digits_, positions_)) return false;
  }
  return true;
}

std::uint64_t GraphCoding::rules_hash(const GraphPosition& position, std::string_view moves) {
  hasher_.clear();
  hasher_.number(position.id).text(position.board).number(number(position.to_move)).text(moves);
  return hasher_.number(moves.empty() ? position.values.score : 0).result(seed_);
}

std::uint64_t GraphCoding::checksum(const GraphPosition& position, std::uint64_t rules_hash) {
  const Values& values = position.values;
  hasher_.clear();
  hasher_.number(position.stage).number(position.parent).number(values.score);
  hasher_.number(values.is_endless ? -1 : values.distance);
  if (const auto& random = values.random)
    hasher_.real(random->win).real(random->draw).real(random->loss).real(random->score);
  if (position.text) hasher_.text(*position.text);
  return hasher_.result(rules_hash);
}

std::uint64_t GraphCoding::name_checksum(std::uint64_t name_id, std::string_view name) {
  hasher_.clear();
  return hasher_.number(name_id).text(name).result(seed_);
}

}  // namespace plybase
