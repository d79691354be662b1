// Ranks under MPI. A thread on each answers the others' questions.
#pragma once

#include <mpi.h>

#include <atomic>
#include <exception>
#include <thread>

#include "builder/cluster/cluster.h"

namespace plybase {

class MpiCluster final : public Cluster {
 public:
  // Hears what that thread cannot throw to anyone, and must end the process.
  using Fail = std::function<void(const std::exception_ptr&)>;

  // `meanwhile` is called on that thread between questions.
  MpiCluster(Fail fail, std::function<void()> meanwhile);
  // Once all ranks have finished. A rank that fails ends without this, which ends the others.
  void close();

  int rank() const override { return rank_; }
  int size() const override { return size_; }
  int local_rank() const override { return local_rank_; }
  int local_size() const override { return local_size_; }

  std::string ask(int whom, Topic topic, std::string_view question) override;
  std::vector<std::string> gather(std::string mine) override;
  // Waits neither for an answer nor for the message to leave. `text` must last.
  void notify(int whom, Topic topic, std::string_view text);

 private:
  // Every call into MPI holds the lock, and none of them waits.
  template <class Call>
  void call(Call action);
  void finish(MPI_Request& request);
  void send(std::string_view bytes, int whom, int tag, MPI_Comm channel);
  std::optional<std::string> try_receive(int from, int tag, MPI_Comm channel, MPI_Status& status);
  void serve(const std::stop_token& stop);

  Fail fail_;
  std::function<void()> meanwhile_;
  std::mutex lock_;
  MPI_Comm questions_ = MPI_COMM_NULL;
  MPI_Comm answers_ = MPI_COMM_NULL;
  int rank_ = 0;
  int size_ = 1;
  int local_rank_ = 0;
  int local_size_ = 1;
  std::atomic<unsigned> questions_asked_ = 0;
  std::jthread server_;
};

}  // namespace plybase
