#include "builder/cluster/read_ahead.h"

namespace plybase {

void ReadAhead::expect(Question question, std::uint64_t answer_bytes) {
  const std::scoped_lock held(lock_);
  if (!expected_.try_emplace(question, Expected{answer_bytes, {}}).second) return;
  to_ask_.push_back(std::move(question));
  fill_window();
}

std::string ReadAhead::take(const Question& question) {
  std::unique_lock held(lock_);
  const auto found = expected_.extract(question);
  Cluster::Reply reply = found ? found.mapped().reply : nullptr;
  if (reply) {
    bytes_asked_ -= found.mapped().bytes;
  } else {
    reply = cluster_.ask_ahead(question.first, topic_, std::string(question.second));
  }
  fill_window();
  held.unlock();
  return reply();
}

void ReadAhead::forget() {
  const std::scoped_lock held(lock_);
  for (const auto& [question, entry] : expected_) {
    if (entry.reply) entry.reply();
  }
  expected_.clear();
  to_ask_.clear();
  bytes_asked_ = 0;
}

void ReadAhead::fill_window() {
  // Tiny answers count as more, which bounds the number of questions too.
  const std::uint64_t least_bytes = window_bytes_ / 64;
  for (; !to_ask_.empty() && bytes_asked_ < window_bytes_; to_ask_.pop_front()) {
    const auto found = expected_.find(to_ask_.front());
    if (found == expected_.end() || found->second.reply) continue;
    const auto& [rank, text] = found->first;
    found->second = {std::max(found->second.bytes, least_bytes),
                     cluster_.ask_ahead(rank, topic_, std::string(text))};
    bytes_asked_ += found->second.bytes;
  }
}

}  // namespace plybase
