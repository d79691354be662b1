#include "builder/cluster/cluster.h"

#include <algorithm>

#include "base/errors.h"

namespace plybase {

Cluster::Reply Cluster::ask_ahead(int whom, Topic topic, std::string&& question) {
  ensure(whom == rank(), "a question went to a rank that does not exist");
  return [text = answer(topic, question).value()] { return text; };
}

std::uint64_t Cluster::least(std::uint64_t mine) {
  for (const std::string& text : gather(std::to_string(mine)))
    mine = std::min<std::uint64_t>(mine, std::stoull(text));
  return mine;
}

std::optional<std::string> Cluster::answer(Topic topic, std::string_view question) {
  TopicHandler& slot = handlers_[static_cast<int>(topic)];
  const std::scoped_lock held(slot.lock);
  return slot.handler ? std::optional(slot.handler(question)) : std::nullopt;
}

void Cluster::set_handler(Topic topic, Handler handler) {
  TopicHandler& slot = handlers_[static_cast<int>(topic)];
  const std::scoped_lock held(slot.lock);
  slot.handler = std::move(handler);
}

}  // namespace plybase
