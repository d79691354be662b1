#include "builder/gpu/device_solver.h"

#include <tbb/parallel_for.h>
#include <boost/align/align_up.hpp>

#include <utility>

#include "base/errors.h"

namespace plybase {
namespace {

// A shard's words and values lie one after the other, and go over in one copy.
std::size_t bytes_on_device(const ShardInfo& shard, std::size_t value_bytes) {
  return shard.words * sizeof(IndexedWord) + shard.classes * value_bytes;
}
std::size_t whole_words(std::size_t bytes) {
  return boost::alignment::align_up(bytes, sizeof(Bits));
}

}  // namespace

std::uint64_t DeviceRound::bytes_for(const Round& round, std::size_t value_bytes) {
  std::uint64_t bytes = sizeof(Bits);
  for (const HeldShard& shard : round.children())
    bytes += whole_words(bytes_on_device(shard->info, value_bytes)) +
             shard->info.parts * sizeof(PartView);
  return bytes;
}

void DeviceRound::upload(const Round& round, std::size_t value_bytes, std::byte* memory,
                         const std::function<Stream&()>& local_stream) {
  fault_ = reinterpret_cast<Word*>(memory);
  std::byte* next = memory + sizeof(Bits);
  std::vector<std::byte*> places;
  std::vector<PartView> parts;
  slices_.clear();
  for (const HeldShard& shard : round.children()) {
    Shard there = *shard;
    there.words = reinterpret_cast<IndexedWord*>(next);
    there.data = next + shard->info.words * sizeof(IndexedWord);
    for (const Part& part : shard->parts) {
      parts.push_back(there.view(part, value_bytes));
      slices_.push_back(part.occupied);
    }
    places.push_back(
        std::exchange(next, next + whole_words(bytes_on_device(shard->info, value_bytes))));
  }
  parts_ = reinterpret_cast<const PartView*>(next);

  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, places.size()), [&](const auto& range) {
    Stream& stream = local_stream();
    for (std::size_t i = range.begin(); i < range.end(); ++i) {
      const Shard& shard = *round.children()[i];
      stream.upload(places[i], reinterpret_cast<const std::byte*>(shard.words),
                    bytes_on_device(shard.info, value_bytes));
    }
    stream.wait();
  });
  Stream& stream = local_stream();
  stream.clear(memory, sizeof(Bits));
  if (!parts.empty())
    stream.upload(next, std::as_bytes(std::span(parts)).data(), std::span(parts).size_bytes());
  stream.wait();
}

Table<PartView> DeviceRound::parts_of(Bits slice) const {
  const auto [first, end] = std::equal_range(slices_.begin(), slices_.end(), slice);
  if (first == end) return {};
  return {parts_ + (first - slices_.begin()), static_cast<std::size_t>(end - first)};
}

void DeviceSolver::back_up(const Round& round, const DeviceRound& children, TallyKind kind,
                           std::span<const HeldShard> parents) {
  constexpr std::size_t tables = (max_cells + 4) * tables_per_sending;
  for (const HeldShard& shard : parents) {
    for (const Part& part : shard->parts) {
      if (!round.touches(part.occupied)) continue;
      const PartView view = shard->view(part, bytes_of_tally(kind));
      const std::span values(view.values, part.classes * bytes_of_tally(kind));
      const bool is_first = round.is_first_of(part.occupied);
      const std::size_t bytes = prepare(part.occupied) + bytes_to_send(view) +
                                (is_first ? 1 : 2) * values.size() + sizeof(SolveJob);
      if (!staging_.has_room(bytes + jobs_.size() * sizeof(SolveJob), tables))
        run_jobs(children, kind);
      staging_.grow_for(bytes, tables);

      SolveJob job{std::exchange(items_, items_ + part.classes), send_part(staging_, view)};
      // The kernel only reads these.
      if (!is_first)
        job.parents.values = const_cast<std::byte*>(staging_.send<std::byte>(values).items);
      send_tables(round, children, job);
      job.values = staging_.expect(values.size(), [values](const std::byte* result) {
        std::copy_n(result, values.size(), values.begin());
      });
      jobs_.push_back(job);
    }
  }
  run_jobs(children, kind);
}

std::size_t DeviceSolver::prepare(Bits slice) {
  slice_.prepare(rules_, slice);
  std::size_t bytes = bytes_to_send(slice_);
  for (const int cell : Cells(slice_.rules.candidates)) {
    moves_[cell].prepare(rules_, slice, slice_.rules.must_capture, cell);
    bytes += bytes_to_send(moves_[cell]) + sizeof(MoveTable);
  }
  return bytes;
}

void DeviceSolver::send_tables(const Round& round, const DeviceRound& children, SolveJob& job) {
  std::vector<MoveTable> moves;
  for (const int cell : Cells(slice_.rules.candidates)) {
    const auto keys = round.keys_of(slice_.occupied, cell);
    if (!keys) continue;
    moves.push_back(send_move(staging_, moves_[cell], keys->first, keys->second));
    moves.back().children = children.parts_of(moves_[cell].target);
  }
  job.slice = send_slice(staging_, slice_);
  job.moves = staging_.send<MoveTable>(moves);
  job.is_last_round = round.is_last_of(slice_.occupied);
  job.fault = children.fault();
}

void DeviceSolver::run_jobs(const DeviceRound& children, TallyKind kind) {
  if (jobs_.empty()) return;
  const Table<SolveJob> jobs = staging_.send<SolveJob>(jobs_);
  staging_.run([&] {
    staging_.stream().solve(kind, jobs, items_);
    staging_.stream().download(reinterpret_cast<std::byte*>(&fault_),
                               reinterpret_cast<std::byte*>(children.fault()), sizeof fault_);
  });
  ensure(fault_ == 0, "a child is missing from the next layer");
  jobs_.clear();
  items_ = 0;
}

}  // namespace plybase
