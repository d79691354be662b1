#include "builder/book/solved_log.h"

#include <cstring>

#include "schema/hash.h"

namespace plybase {
namespace {

// A change to Record needs the next number.
constexpr int record_version = 1;

struct Record {
  Bits mover;
  Bits opponent;
  std::int32_t score;
  std::int32_t distance;
  std::uint64_t hash;

  std::uint64_t true_hash(std::uint64_t seed) const {
    return Hasher().number(mover).number(opponent).number(score).number(distance).result(seed);
  }
};
static_assert(sizeof(Record) == 32);

}  // namespace

SolvedLog::SolvedLog(const Path& path, const Rules& rules)
    : file_(path, File::Mode::overwrite),
      seed_(hash_bytes(rules.name(), record_version)),
      end_(file_.size() - file_.size() % sizeof(Record)) {}

SolvedPositions SolvedLog::read() const {
  const std::string bytes = File(file_.path(), File::Mode::read).read_at(0, end_);
  SolvedPositions solved;
  for (std::size_t at = 0; at + sizeof(Record) <= bytes.size(); at += sizeof(Record)) {
    Record record{};
    std::memcpy(&record, &bytes[at], sizeof record);
    if (record.hash == record.true_hash(seed_))
      solved[{record.mover, record.opponent}] = {record.score, record.distance};
  }
  return solved;
}

void SolvedLog::append(Position position, const Values& values) {
  Record record{position.mover, position.opponent, values.score, values.distance, 0};
  record.hash = record.true_hash(seed_);
  file_.write_at(end_, {reinterpret_cast<const char*>(&record), sizeof record});
  end_ += sizeof record;
}

}  // namespace plybase
