#include "builder/graph/graph_file.h"

#include <rapidjson/document.h>
#include <rapidjson/error/en.h>
#include <unistd.h>

#include <cmath>
#include <deque>
#include <numeric>

#include "base/text.h"
#include "games/catalog.h"
#include "notation/rules_file.h"

namespace plybase {
namespace {

using JsonValue = rapidjson::Value;

// Lines are parsed in place, so their texts last until clear().
class LineParser {
 public:
  const JsonValue& parse(std::string line) {
    if (line.find('\0') != std::string::npos) throw InputError("it has a NUL, which no text has");
    bytes_ += line.size();
    constexpr unsigned flags = rapidjson::kParseValidateEncodingFlag |
                               rapidjson::kParseIterativeFlag | rapidjson::kParseNanAndInfFlag |
                               rapidjson::kParseFullPrecisionFlag;
    document_.SetNull();
    pool_.Clear();
    if (document_.ParseInsitu<flags>(kept_.emplace_back(std::move(line)).data()).HasParseError()) {
      std::string cause = fold(rapidjson::GetParseError_En(document_.GetParseError()));
      cause.pop_back();
      throw InputError("it is no whole JSON object, as each line must be: {} at character {}",
                       cause, document_.GetErrorOffset() + 1);
    }
    if (!document_.IsObject()) throw InputError("it is no JSON object, as each line must be");
    return document_;
  }

  // A whole number stands for its digits.
  std::string_view text_of(const JsonValue& value, std::string_view what) {
    if (value.IsInt64()) return kept_.emplace_back(std::to_string(value.GetInt64()));
    if (!value.IsString()) throw InputError("{} is not text", what);
    const std::string_view text(value.GetString(), value.GetStringLength());
    if (text.find('\0') == std::string_view::npos) return text;
    throw InputError("{} has a NUL, which no text has", what);
  }

  std::size_t bytes() const { return bytes_; }
  void clear() {
    kept_.clear();
    bytes_ = 0;
  }

 private:
  std::vector<char> first_block_ = std::vector<char>(1 << 14);
  rapidjson::MemoryPoolAllocator<> pool_{first_block_.data(), first_block_.size()};
  rapidjson::Document document_{&pool_};
  std::deque<std::string> kept_;
  std::size_t bytes_ = 0;
};

// Null if it is missing or null.
const JsonValue* member(const JsonValue& object, std::string_view key) {
  const JsonValue* found = nullptr;
  for (const auto& [name, value] : object.GetObject()) {
    if (std::string_view(name.GetString(), name.GetStringLength()) != key) continue;
    if (std::exchange(found, &value) != nullptr) throw InputError("'{}' is given twice", key);
  }
  return found == nullptr || found->IsNull() ? nullptr : found;
}

std::string shown(const JsonValue& value) {
  if (value.IsNumber()) return fmt::format("{}", value.GetDouble());
  return value.IsString() ? "the text " + quote(value.GetString()) : "no number";
}

Side side_of(const JsonValue& value) {
  if (value.IsNumber() && (value.GetDouble() == 1 || value.GetDouble() == 2))
    return value.GetDouble() == 1 ? Side::first : Side::second;
  throw InputError("'to_move' is {}, but there are just the two players 1 and 2, and no chance",
                   shown(value));
}

int result_of(const JsonValue& value) {
  if (!value.IsNumber() || value.GetDouble() != std::floor(value.GetDouble()))
    throw InputError("the result is {}, where a whole number is needed", shown(value));
  if (std::abs(value.GetDouble()) <= max_result) return static_cast<int>(value.GetDouble());
  throw LimitError("the result {} is past the limit of ±{}", shown(value), with_commas(max_result));
}

void read_position(const JsonValue& object, std::size_t line, LineParser& parser,
                   ListedPositions& batch) {
  const JsonValue* board = member(object, "board");
  const JsonValue* side = member(object, "to_move");
  const JsonValue* moves = member(object, "moves");
  const JsonValue* result = member(object, "result");
  const JsonValue* text = member(object, "text");
  if (board == nullptr) throw InputError("there is no 'board'");
  if (moves != nullptr && !moves->IsObject() && !(moves->IsArray() && moves->Empty()))
    throw InputError(
        "'moves' is not an object, from each move's name to the board that it leads to");
  const std::uint32_t count = moves != nullptr && moves->IsObject() ? moves->MemberCount() : 0;
  if ((count == 0) == (result == nullptr)) {
    throw InputError("the position {} has {}", quote(parser.text_of(*board, "'board'")),
                     count == 0 ? "neither 'moves' nor a 'result'" : "both 'moves' and a 'result'");
  }
  if (count != 0 && side == nullptr) throw InputError("there is no 'to_move'");
  batch.boards.push_back(parser.text_of(*board, "'board'"));
  batch.positions.push_back({line, side != nullptr ? side_of(*side) : Side::first,
                             result != nullptr ? result_of(*result) : 0, count,
                             text != nullptr ? parser.text_of(*text, "'text'") : ""});
  if (count == 0) return;
  for (const auto& [name, next] : moves->GetObject()) {
    batch.move_names.push_back(parser.text_of(name, "a move's name"));
    if (batch.move_names.back().empty()) throw InputError("a move's name is empty");
    if (next.IsArray() || next.IsObject()) {
      throw InputError(
          "the move {} leads to no single board, and a game with chance cannot be solved",
          quote(batch.move_names.back()));
    }
    batch.next_boards.push_back(parser.text_of(next, "the board after a move"));
  }
}

// The Python package's own line: many positions, whose boards and names it has numbered already.
// Returns the bytes that its walk holds.
std::uint64_t read_walked(const JsonValue& walked, LineParser& parser, GraphListing& listing) {
  const auto list = [&](const char* key) {
    const JsonValue* found = walked.IsObject() ? member(walked, key) : nullptr;
    if (found == nullptr || !found->IsArray()) throw InputError("'{}' is not a list", key);
    return found->GetArray();
  };
  const auto numbers = [&](const char* key) {
    std::vector<std::uint32_t> all;
    for (const JsonValue& number : list(key))
      all.push_back(number.IsUint() ? number.GetUint() : UINT32_MAX);
    return all;
  };
  const std::vector<std::uint32_t> counts = numbers("counts");
  const std::vector<std::uint32_t> names = numbers("names");
  const std::vector<Node> children = numbers("children");
  const auto boards = list("boards");
  const auto sides = list("to_move");
  const auto results = list("results");
  const auto texts = list("texts");
  if (boards.Size() != counts.size() || sides.Size() != counts.size() ||
      results.Size() != counts.size() ||
      std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}) != names.size() ||
      children.size() != names.size())
    throw InputError("its lists do not fit each other");
  ListedPositions batch;
  for (const JsonValue& name : list("new_names"))
    batch.move_names.push_back(parser.text_of(name, "a move's name"));
  for (std::uint32_t i = 0; i < counts.size(); ++i) {
    batch.boards.push_back(parser.text_of(boards[i], "a key"));
    batch.positions.push_back({0, side_of(sides[i]), counts[i] == 0 ? result_of(results[i]) : 0,
                               counts[i],
                               i < texts.Size() ? parser.text_of(texts[i], "a text") : ""});
  }
  listing.add(batch, names, children);
  const JsonValue* held = member(walked, "held");
  return held != nullptr && held->IsUint64() ? held->GetUint64() : 0;
}

}  // namespace

GraphFile::GraphFile(const std::string& path)
    : label_(path == "-" ? "standard input" : label_of(path)),
      lines_(path == "-" ? STDIN_FILENO : file_.emplace(path, File::Mode::read).descriptor(),
             label_) {
  std::optional<Line> line = next_line();
  if (!line) throw InputError("{} is empty", label_);
  try {
    LineParser parser;
    const JsonValue& header = parser.parse(std::move(line->text));
    const JsonValue* name = member(header, "name");
    if (name == nullptr || member(header, "board") != nullptr)
      throw InputError(R"(a graph file begins with a line such as {{"name": "my-game"}})");
    name_ = parser.text_of(*name, "'name'");
    if (!is_game_name(name_))
      throw InputError("the game's name {} is not {}", quote(name_), game_name_rule);
    if (is_reserved(name_))
      throw InputError("the game's name {} is a built-in game's", quote(name_));
    if (const JsonValue* description = member(header, "description"))
      description_ = parser.text_of(*description, "'description'");
  } catch (InputError& error) {
    error.prefix(fmt::format("{} line {}", label_, line->number));
    throw;
  }
}

ListedGraph GraphFile::read(MemoryClaim& claim, Progress& progress) {
  constexpr std::size_t positions_per_batch = 64;
  GraphListing listing(name_, description_, [this](std::size_t line) { return place(line); });
  LineParser parser;
  ListedPositions batch;
  std::uint64_t walks_bytes = 0;
  const auto add_batch = [&] {
    listing.add(batch);
    batch.positions.clear();
    batch.boards.clear();
    batch.move_names.clear();
    batch.next_boards.clear();
    parser.clear();
    listing.claim_memory(claim, walks_bytes);
    progress.update({name_ + ": listing", listing.positions(), 0, "positions"});
  };
  while (std::optional<Line> line = next_line()) {
    const JsonValue* walked = nullptr;
    try {
      const JsonValue& object = parser.parse(std::move(line->text));
      walked = member(object, "plybase_walk");
      // Files that were joined each begin with the name.
      const JsonValue* name = member(object, "board") == nullptr ? member(object, "name") : nullptr;
      if (name != nullptr && *name == name_.c_str()) continue;
      if (walked == nullptr) read_position(object, line->number, parser, batch);
    } catch (InputError& error) {
      error.prefix(fmt::format("{} line {}", label_, line->number));
      throw;
    }
    if (walked != nullptr) walks_bytes = read_walked(*walked, parser, listing);
    if (walked != nullptr || batch.positions.size() == positions_per_batch ||
        parser.bytes() > 1 << 16)
      add_batch();
  }
  add_batch();
  if (listing.positions() == 0) throw InputError("{} has no position", label_);
  return listing.finish();
}

std::optional<Line> GraphFile::next_line() {
  while (std::optional<std::string_view> part = lines_.peek_line(0)) {
    std::size_t length = part->size();
    // A position with very many moves may have a longer line than other files do.
    while (part && part->size() > max_line_bytes) {
      part = lines_.peek_line(length);
      length += part.value_or("").size();
    }
    Line line = lines_.take(length);
    if (!trim(line.text).empty()) return line;
  }
  return std::nullopt;
}

std::string GraphFile::place(std::size_t line) const {
  return line != 0 ? fmt::format("{} line {}: ", label_, line) : name_ + ": ";
}

}  // namespace plybase
