// The processes that share a build, each a rank. This base class is a build by one process.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace plybase {

enum class Topic { shard, work, values, classes, book, failure };
constexpr int topics = static_cast<int>(Topic::failure) + 1;

class Cluster {
 public:
  using Handler = std::function<std::string(std::string_view question)>;
  // Waits for the answer to a question. Call it once at most.
  using Reply = std::function<std::string()>;

  // While it lives, this rank answers questions on a topic, one at a time.
  class Answering {
   public:
    Answering(Cluster& cluster, Topic topic, Handler handler) : cluster_(cluster), topic_(topic) {
      cluster_.set_handler(topic_, std::move(handler));
    }
    Answering(const Answering&) = delete;
    Answering& operator=(const Answering&) = delete;
    ~Answering() { cluster_.set_handler(topic_, {}); }

   private:
    Cluster& cluster_;
    Topic topic_;
  };

  Cluster() = default;
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;
  virtual ~Cluster() = default;

  virtual int rank() const { return 0; }
  virtual int size() const { return 1; }
  // The same two among the ranks on this machine.
  virtual int local_rank() const { return 0; }
  virtual int local_size() const { return 1; }
  // The rank that writes the file.
  bool is_writer() const { return rank() == 0; }

  // Returns at once, unless the question is to this rank. Both are safe on any thread.
  virtual Reply ask_ahead(int whom, Topic topic, std::string&& question);
  std::string ask(int whom, Topic topic, std::string question) {
    return ask_ahead(whom, topic, std::move(question))();
  }
  // What each rank gave, by rank. It and the three below wait for all ranks to call them.
  virtual std::vector<std::string> gather(std::string mine) { return {std::move(mine)}; }
  void wait_for_all() { gather({}); }
  std::uint64_t least(std::uint64_t mine);
  bool all(bool mine) { return least(mine ? 1 : 0) != 0; }

 protected:
  // Nothing while no one answers on the topic.
  std::optional<std::string> answer(Topic topic, std::string_view question);

 private:
  struct TopicHandler {
    std::mutex lock;
    Handler handler;
  };

  void set_handler(Topic topic, Handler handler);

  std::array<TopicHandler, topics> handlers_;
};

}  // namespace plybase
