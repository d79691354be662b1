#include "builder/book/solved_log.h"

#include <fstream>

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
      seed_(hash_bytes(rules.identity(), record_version)),
      end_(file_.size() - file_.size() % sizeof(Record)) {}

void SolvedLog::read(const std::function<void(Position, const Values&)>& take) const {
  std::ifstream file(file_.path(), std::ios::binary);
  for (Record record{}; file.read(reinterpret_cast<char*>(&record), sizeof record);) {
    if (record.hash == record.true_hash(seed_))
      take({record.mover, record.opponent}, {record.score, record.distance});
  }
}

void SolvedLog::append(Position position, const Values& values) {
  Record record{position.mover, position.opponent, values.score, values.distance, 0};
  record.hash = record.true_hash(seed_);
  file_.write_at(end_, {reinterpret_cast<const char*>(&record), sizeof record});
  end_ += sizeof record;
}

}  // namespace plybase
