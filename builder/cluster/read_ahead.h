// Questions to other ranks, asked before their answers are needed, so that no thread waits for
// them.
#pragma once

#include <deque>
#include <map>

#include "builder/cluster/cluster.h"

namespace plybase {

// Safe on any thread.
class ReadAhead {
 public:
  // A rank, and what it is asked.
  using Question = std::pair<int, std::string>;

  // About `window_bytes` of answers are under way or waiting at a time.
  ReadAhead(Cluster& cluster, Topic topic, std::uint64_t window_bytes)
      : cluster_(cluster), topic_(topic), window_bytes_(window_bytes) {}

  // In the order in which they will be taken.
  void expect(Question question, std::uint64_t answer_bytes);
  // Whether it was expected or not.
  std::string take(const Question& question);
  // Gives up what was expected in vain. No question is under way afterwards.
  void forget();

 private:
  struct Expected {
    std::uint64_t bytes;
    // Empty until it is asked.
    Cluster::Reply reply;
  };

  void fill_window();

  Cluster& cluster_;
  Topic topic_;
  std::uint64_t window_bytes_;
  std::mutex lock_;
  std::map<Question, Expected> expected_;
  std::deque<Question> to_ask_;
  std::uint64_t bytes_asked_ = 0;
};

}  // namespace plybase
