#include "schema/graph_blocks.h"

#include <algorithm>

#include "base/request_clock.h"
#include "schema/compression.h"
#include "schema/hash.h"

namespace plybase {
namespace {

constexpr std::size_t classes_in_block = 2048;
// No class has it.
constexpr Position end_of_all{~Bits{0}, ~Bits{0}};
constexpr std::uint16_t endless_mark = UINT16_MAX;

// Where each field of a class begins among its bytes.
constexpr std::size_t score_place = 16;
constexpr std::size_t distance_place = 18;
constexpr std::size_t random_place = 20;
constexpr std::array random_fields = {&RandomPlay::win, &RandomPlay::draw, &RandomPlay::loss,
                                      &RandomPlay::score};

std::size_t bytes_per_real(const GraphInfo& graph) {
  return !graph.has_random_values         ? 0
         : graph.layout() == Layout::rows ? sizeof(double)
                                          : sizeof(float);
}
std::size_t bytes_per_class(const GraphInfo& graph) {
  return random_place + random_fields.size() * bytes_per_real(graph);
}

// It sorts as positions do.
std::string key_of(Position position) {
  const std::array words = {__builtin_bswap64(position.mover),
                            __builtin_bswap64(position.opponent)};
  return {reinterpret_cast<const char*>(words.data()), sizeof words};
}
Position position_of(std::string_view key) {
  return {big_endian(key.substr(0, 8)), big_endian(key.substr(8))};
}

std::uint64_t checksum_of_block(const GraphInfo& graph, std::string_view first,
                                std::string_view end, std::string_view data) {
  return hash_bytes(data, Hasher().text(first).text(end).result(graph.seed()));
}

template <class Field>
void put_field(std::string& planes, std::size_t classes, std::size_t place, std::size_t index,
               Field field) {
  char* at = planes.data() + place * classes + index;
  for (const char byte : std::bit_cast<std::array<char, sizeof field>>(field))
    *std::exchange(at, at + classes) = byte;
}

template <class Field>
Field take_field(const std::string& planes, std::size_t classes, std::size_t place,
                 std::size_t index) {
  std::array<char, sizeof(Field)> bytes{};
  for (char& byte : bytes) byte = planes[place++ * classes + index];
  return std::bit_cast<Field>(bytes);
}

struct PackedBlock {
  std::string first_key;
  std::string end_key;
  std::string data;
  std::uint64_t content_hash;
};

PackedBlock pack(const GraphInfo& graph, std::uint64_t first,
                 const std::function<ClassRecord(std::uint64_t)>& class_at) {
  const std::size_t classes = std::min<std::uint64_t>(classes_in_block, graph.classes - first);
  const std::size_t real_size = bytes_per_real(graph);
  std::string planes(classes * bytes_per_class(graph), '\0');
  Position before;
  for (std::size_t index = 0; index < classes; ++index) {
    const auto [position, values] = class_at(first + index);
    ensure(values.distance < endless_mark, "a distance is too long for its block");
    put_field(planes, classes, 0, index,
              Position{position.mover ^ before.mover, position.opponent ^ before.opponent});
    before = position;
    put_field(planes, classes, score_place, index, static_cast<std::int16_t>(values.score));
    put_field(planes, classes, distance_place, index,
              values.is_endless ? endless_mark : static_cast<std::uint16_t>(values.distance));
    for (std::size_t field = 0; field < random_fields.size() && values.random; ++field) {
      const double real = *values.random.*random_fields[field];
      const std::size_t place = random_place + field * real_size;
      real_size == sizeof(double)
          ? put_field(planes, classes, place, index, real)
          : put_field(planes, classes, place, index, static_cast<float>(real));
    }
  }
  // A frame for each plane, since each has odds of its own.
  std::string data;
  for (std::size_t at = 0; at < planes.size(); at += classes)
    data += compress_frame(std::string_view(planes).substr(at, classes), Repeats::many);
  return {
      key_of(first == 0 ? Position{} : class_at(first).position),
      key_of(first + classes == graph.classes ? end_of_all : class_at(first + classes).position),
      std::move(data), hash_bytes(planes)};
}

}  // namespace

void write_graph_blocks(const Connection& connection, GraphInfo& graph,
                        const std::function<ClassRecord(std::uint64_t number)>& class_at,
                        const Workers& workers, Progress& progress) {
  Statement insert(connection, "INSERT INTO main.graph_blocks VALUES (?, ?, ?, ?, ?)");
  graph.classes_digest = 0;
  for (std::uint64_t done = 0; done < graph.classes;) {
    std::vector<PackedBlock> blocks(std::min<std::uint64_t>(
        std::uint64_t{64} * workers.count, (graph.classes - done - 1) / classes_in_block + 1));
    workers.run(blocks.size(), [&](std::size_t number) {
      blocks[number] = pack(graph, done + number * classes_in_block, class_at);
    });
    for (const auto& [first, end, data, content_hash] : blocks) {
      insert.run(graph.id, Blob{first}, Blob{end}, Blob{data},
                 checksum_of_block(graph, first, end, data));
      graph.classes_digest = chain(graph.classes_digest, content_hash);
    }
    done = std::min(done + blocks.size() * classes_in_block, graph.classes);
    progress.update({graph.name + ": writing", done, graph.classes, "classes"});
  }
}

GraphBlocks::GraphBlocks(const Connection& connection, GraphInfo graph)
    : connection_(connection),
      graph_(std::move(graph)),
      at_or_before_(connection,
                    "SELECT * FROM main.graph_blocks WHERE game_id = ? AND first_key <= ? ORDER BY "
                    "first_key DESC LIMIT 1") {}

std::optional<Values> GraphBlocks::find(Position position) {
  auto cached = cache_.lower_bound(position);
  if (cached == cache_.end() || position >= cached->second.end) {
    if (!at_or_before_.with(graph_.id, Blob{key_of(position)}).step()) refuse();
    Block block = checked_block(at_or_before_);
    const Position first = position_of(at_or_before_.bytes(1));
    at_or_before_.with();
    if (position < first || position >= block.end) refuse();
    const std::uint64_t bytes = classes_in_block * (sizeof(Position) + bytes_per_class(graph_));
    if (!claim_.try_resize((cache_.size() + 1) * bytes)) {
      cache_.clear();
      claim_.resize(bytes);
    }
    cached = cache_.emplace(first, std::move(block)).first;
  }
  const Block& block = cached->second;
  const auto found = std::ranges::lower_bound(block.classes, position);
  if (found == block.classes.end() || *found != position) return std::nullopt;
  return values_in(block, found - block.classes.begin());
}

void GraphBlocks::scan(const std::function<void(const ClassRecord&)>& take) {
  Statement rows(connection_,
                 "SELECT * FROM main.graph_blocks WHERE game_id = ? ORDER BY first_key");
  std::uint64_t digest = 0;
  std::uint64_t classes = 0;
  Position end;
  for (rows.with(graph_.id); rows.step(); check_clock()) {
    const Block block = checked_block(rows);
    if (position_of(rows.bytes(1)) != std::exchange(end, block.end)) refuse();
    digest = chain(digest, hash_bytes(block.planes));
    classes += block.classes.size();
    for (std::size_t index = 0; index < block.classes.size() && take; ++index)
      take({block.classes[index], values_in(block, index)});
  }
  if (digest != graph_.classes_digest || classes != graph_.classes || end != end_of_all) refuse();
}

GraphBlocks::Block GraphBlocks::checked_block(const Statement& row) const {
  for (const int column : {1, 2, 3}) {
    if (row.type(column) != Statement::Type::blob ||
        (column != 3 && row.bytes(column).size() != sizeof(Position)))
      refuse();
  }
  std::string_view data = row.bytes(3);
  if (static_cast<std::uint64_t>(row.integer(4)) !=
      checksum_of_block(graph_, row.bytes(1), row.bytes(2), data))
    refuse();
  Block block{position_of(row.bytes(2))};
  for (std::size_t plane = 0; plane < bytes_per_class(graph_); ++plane) {
    const std::string bytes = take_frame(data, classes_in_block).value_or("");
    if (plane == 0) block.classes.resize(bytes.size());
    if (bytes.empty() || bytes.size() != block.classes.size()) refuse();
    block.planes += bytes;
  }
  Position position;
  for (std::size_t index = 0; index < block.classes.size(); ++index) {
    const auto change = take_field<Position>(block.planes, block.classes.size(), 0, index);
    block.classes[index] =
        position = {position.mover ^ change.mover, position.opponent ^ change.opponent};
  }
  if (std::ranges::adjacent_find(block.classes, std::greater_equal()) != block.classes.end() ||
      block.classes.front() < position_of(row.bytes(1)) || position >= block.end)
    refuse();
  return block;
}

Values GraphBlocks::values_in(const Block& block, std::size_t index) const {
  const std::size_t classes = block.classes.size();
  const auto distance = take_field<std::uint16_t>(block.planes, classes, distance_place, index);
  const bool is_endless = distance == endless_mark;
  Values values{take_field<std::int16_t>(block.planes, classes, score_place, index),
                is_endless ? 0 : distance,
                std::nullopt,
                !is_endless && !graph_.book,
                true,
                is_endless};
  if (!graph_.has_random_values) return values;
  const std::size_t real_size = bytes_per_real(graph_);
  RandomPlay& random = values.random.emplace();
  for (std::size_t field = 0; field < random_fields.size(); ++field) {
    const std::size_t place = random_place + field * real_size;
    random.*random_fields[field] = real_size == sizeof(double)
                                       ? take_field<double>(block.planes, classes, place, index)
                                       : take_field<float>(block.planes, classes, place, index);
  }
  return values;
}

void GraphBlocks::refuse() const {
  throw DamagedFile("{} is damaged: a block of {} is missing or altered", connection_.label(),
                    graph_.name);
}

}  // namespace plybase
