// Under mpirun: each answer must reach its own question, in whatever order they are taken.
#include <cstdio>
#include <cstdlib>

#include "builder/mpi/mpi_cluster.h"

int main() {
  using namespace plybase;
  // MPI promises only 32,768 tags.
  constexpr int questions = 33'000;
  MpiCluster cluster([](const std::exception_ptr& /*error*/) { std::abort(); }, [] {});
  const int other = (cluster.rank() + 1) % cluster.size();
  const auto answer_of = [](int rank, std::string_view question) {
    return std::to_string(rank) + " answers " + std::string(question);
  };
  {
    const Cluster::Answering answering(cluster, Topic::shard, [&](std::string_view question) {
      return answer_of(cluster.rank(), question);
    });
    cluster.wait_for_all();
    std::vector<Cluster::Reply> replies;
    replies.reserve(questions);
    for (int number = 0; number < questions; ++number)
      replies.push_back(cluster.ask_ahead(other, Topic::shard, std::to_string(number)));
    for (int number = questions; number-- > 0;) {
      if (replies[number]() == answer_of(other, std::to_string(number))) continue;
      std::printf("question %d got the answer to another\n", number);
      std::fflush(stdout);
      std::_Exit(1);
    }
    cluster.wait_for_all();
  }
  cluster.close();
  if (cluster.is_writer()) std::printf("%d passed, 0 failed\n", questions);
}
