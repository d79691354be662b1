#include "commands/sample.h"

#include "analysis/filtered_sample.h"

namespace plybase {
namespace {

std::optional<Range> range_given(const Options& options, std::string_view name) try {
  const auto text = options.text(name);
  return text ? std::optional(Range::parse(*text)) : std::nullopt;
} catch (InputError& error) {
  error.prefix(options.worded(fmt::format("`{}`", name)));
  throw;
}

}  // namespace

void sample(Request& request, const SharedRules& game, std::uint64_t count, bool wants_histories,
            const std::function<void(const Turn&)>& take) {
  const Options& options = request.options();
  SampleFilter filter{range_given(options, "pieces"), range_given(options, "distance"),
                      std::nullopt, options.is_on("unique"), options.is_on("distinct")};
  if (options.has("result"))
    filter.result = options.is("result", "win") ? 1 : options.is("result", "loss") ? -1 : 0;
  const std::uint64_t seed = options.integer("seed").value();
  draw_sample(request.oracle(game),
              {count, seed, options.choice<SampleBy>("sample-by"), filter, request.on_unsolved(),
               wants_histories},
              request.progress(), request.notes(), take);
}

}  // namespace plybase
