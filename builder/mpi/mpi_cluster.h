// Ranks under MPI. A thread on each answers the others' questions.
#pragma once

#include <mpi.h>

#include <atomic>
#include <exception>
#include <list>
#include <map>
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

  Reply ask_ahead(int whom, Topic topic, std::string&& question) override;
  std::vector<std::string> gather(std::string mine) override;
  // Gets through even to a rank that puts off other questions, and waits for nothing.
  void tell_of_failure(int whom, std::string text);

 private:
  // A message under way. It is kept here, so that no error can free what MPI still uses.
  struct Transfer {
    enum Kind { question, answer, arrival };

    Kind kind;
    int tag;
    std::string bytes;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  // Every call into MPI holds the lock, and none of them waits.
  template <class Call>
  void call(Call action);
  void finish(MPI_Request& request);
  void send(Transfer::Kind kind, int whom, int tag, std::string bytes);
  bool begin_receiving(int tag, MPI_Comm channel, Transfer& into, MPI_Status& status);
  // Moves all transfers on. Returns the bytes of answers that have yet to leave.
  std::uint64_t advance();
  std::string wait_for_answer(std::uint64_t number);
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
  std::atomic<std::uint64_t> questions_asked_ = 0;
  std::mutex transfers_lock_;
  std::list<Transfer> transfers_;
  // By their questions' numbers.
  std::map<std::uint64_t, std::string> answers_in_;
  std::jthread server_;
};

}  // namespace plybase
