#include "options.h"

#include <map>

#include "base/text.h"
#include "base/units.h"
#include "boundary.h"

namespace plybase {
namespace {

double number_in(std::string_view text, double least, double most) {
  const auto number = parse_real(text);
  if (number && *number >= least && *number <= most) return *number;
  throw InputError("{} is not a number from {} to {}", quote(text), least, most);
}

std::uint64_t size_in(std::string_view text) {
  if (const auto bytes = parse_byte_size(text)) return *bytes;
  throw InputError("{} is not a size such as 500M or 4G", quote(text));
}

template <class Choice>
Choice one_of(std::string_view text, std::pair<std::string_view, Choice> first,
              std::pair<std::string_view, Choice> second) {
  if (text != first.first && text != second.first)
    throw InputError("{} is neither {} nor {}", quote(text), first.first, second.first);
  return text == first.first ? first.second : second.second;
}

using Setter = void (*)(plybase_options&, std::string_view);

const std::map<std::string_view, Setter>& setters() {
  using Options = plybase_options;
  using Text = std::string_view;
  static const std::map<std::string_view, Setter> all = {
      {"values",
       [](Options& to, Text text) { to.effort.values = to.scope.detail = detail_named(text); }},
      {"no-moves", [](Options& to, Text text) { to.scope.with_moves = !parse_switch(text); }},
      {"time", [](Options& to, Text text) { to.seconds = number_in(text, 0.001, 1e7); }},
      {"threads",
       [](Options& to, Text text) { to.effort.resources.threads = integer_in(text, 1, 1024); }},
      {"memory", [](Options& to, Text text) { to.effort.resources.memory = size_in(text); }},
      {"seed",
       [](Options& to, Text text) {
         to.grading.seed = to.scope.playouts.seed = integer_in(text, 0, INT32_MAX);
       }},
      {"sample",
       [](Options& to, Text text) { to.grading.sample = integer_in(text, 1, 100'000'000); }},
      {"sample-by", [](Options& to, Text text) { to.grading.sample_by = sampling_named(text); }},
      {"value-scale",
       [](Options& to, Text text) {
         to.grading.value_scale = one_of<ValueScale>(text, {"outcome", ValueScale::outcome},
                                                     {"score", ValueScale::score});
       }},
      {"playouts",
       [](Options& to, Text text) {
         to.grading.playouts = to.scope.playouts.count = integer_in(text, 1, max_playouts);
       }},
      {"unsolved",
       [](Options& to, Text text) {
         to.grading.on_unsolved =
             one_of<OnUnsolved>(text, {"error", OnUnsolved::error}, {"skip", OnUnsolved::skip});
       }},
      {"illegal",
       [](Options& to, Text text) {
         to.on_illegal =
             one_of<OnIllegal>(text, {"error", OnIllegal::advise}, {"count", OnIllegal::count});
       }},
      {"pieces", [](Options& to, Text text) { to.filter.pieces = Range::parse(text); }},
      {"distance", [](Options& to, Text text) { to.filter.distance = Range::parse(text); }},
      {"result", [](Options& to, Text text) { to.filter.result = result_named(text); }},
      {"unique", [](Options& to, Text text) { to.filter.is_unique = parse_switch(text); }},
      {"distinct", [](Options& to, Text text) { to.filter.is_distinct = parse_switch(text); }},
      {"dialect", [](Options& to, Text text) { to.dialect = dialect_named(text, to.dialect); }},
      {"count-from",
       [](Options& to, Text text) { to.dialect.count_from = integer_in(text, 0, 1); }},
      {"player", [](Options& to, Text text) { to.player = text; }},
      {"opponent", [](Options& to, Text text) { to.opponent = text; }},
      {"name", [](Options& to, Text text) { to.name = text; }},
  };
  return all;
}

}  // namespace

bool is_option_name(std::string_view name) {
  return setters().contains(name);
}

const plybase_options& options_of(const plybase_options* options) {
  static const plybase_options defaults;
  return options == nullptr ? defaults : *options;
}

Notes notes_of(const plybase_options& options) {
  return [&options](const std::string& fact, const Remedy& remedy) {
    if (options.note != nullptr)
      options.note(options.note_context, message_of(Error(remedy, "{}", fact)).c_str());
  };
}

void CallbackProgress::update(const Report& report) {
  last_ = report;
  repeat();
}

void CallbackProgress::repeat() {
  if (options_.progress == nullptr || seconds_since(last_call_) < 0.1) return;
  last_call_ = std::chrono::steady_clock::now();
  if (options_.progress(options_.progress_context, last_.stage.c_str(), last_.done, last_.total) !=
      0)
    throw Stopped();
}

}  // namespace plybase

using namespace plybase;

plybase_status plybase_options_new(plybase_options** options) {
  return guarded([&] {
    plybase_options*& made = required(options, "options");
    made = new plybase_options();
  });
}

void plybase_options_free(plybase_options* options) {
  delete options;
}

plybase_status plybase_options_set(plybase_options* options, const char* name, const char* value) {
  return guarded([&] {
    const std::string plain = replace_all(text_of(name), "_", "-");
    if (!is_option_name(plain)) throw InputError("there is no option {}", quote(text_of(name)));
    try {
      setters().at(plain)(required(options, "options"), &required(value, "value"));
    } catch (InputError& error) {
      error.prefix(name);
      throw;
    }
  });
}

void plybase_options_on_progress(plybase_options* options, plybase_progress* callback,
                                 void* context) {
  if (options == nullptr) return;
  options->progress = callback;
  options->progress_context = context;
}

void plybase_options_on_note(plybase_options* options, plybase_note* callback, void* context) {
  if (options == nullptr) return;
  options->note = callback;
  options->note_context = context;
}

void plybase_options_on_history(plybase_options* options, plybase_history* callback,
                                void* context) {
  if (options == nullptr) return;
  options->history = callback;
  options->history_context = context;
}
