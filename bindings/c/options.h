// A call's options, and its callbacks as the libraries take them.
#pragma once

#include <chrono>

#include "analysis/filtered_sample.h"
#include "analysis/grading/grade.h"
#include "lookup/answer.h"
#include "notation/dialects/dialect.h"
#include "plybase.h"

struct plybase_options {
  plybase::AnswerScope scope;
  plybase::Effort effort;
  std::optional<double> seconds;
  plybase::Dialect dialect;
  plybase::GradeRequest grading;
  plybase::OnIllegal on_illegal = plybase::OnIllegal::advise;
  plybase::SampleFilter filter;
  std::optional<std::string> player;
  std::optional<std::string> opponent;
  std::optional<std::string> name;

  plybase_progress* progress = nullptr;
  void* progress_context = nullptr;
  plybase_note* note = nullptr;
  void* note_context = nullptr;
  plybase_history* history = nullptr;
  void* history_context = nullptr;
};

namespace plybase {

bool is_option_name(std::string_view name);
// The defaults for null.
const plybase_options& options_of(const plybase_options* options);
Notes notes_of(const plybase_options& options);

// Throws Stopped if the callback asks to.
class CallbackProgress final : public Progress {
 public:
  explicit CallbackProgress(const plybase_options& options) : options_(options) {}

  void update(const Report& report) override;
  // From a search or a wait within the work, so that it too can be stopped.
  void repeat();

 private:
  const plybase_options& options_;
  Report last_{"solving"};
  std::chrono::steady_clock::time_point last_call_ = std::chrono::steady_clock::now();
};

}  // namespace plybase
