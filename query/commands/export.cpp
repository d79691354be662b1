#include "analysis/position_walk.h"
#include "base/text.h"
#include "lookup/view_rows.h"
#include "notation/names.h"
#include "query/commands/command.h"
#include "query/report/output_file.h"

namespace plybase {
namespace {

// No field ever needs quoting: all are names and numbers of our own.
void append_csv(const ViewRow& row, std::string& text) {
  for (const Field& field : row) {
    std::visit(
        [&]<class Kind>(const Kind& value) {
          if constexpr (!std::is_same_v<Kind, std::monostate>)
            fmt::format_to(std::back_inserter(text), "{}", value);
        },
        field);
    text += &field == &row.back() ? '\n' : ',';
  }
}

void append_json(const std::vector<std::string>& columns, const ViewRow& row, std::string& text) {
  Json json = Json::object();
  for (std::size_t i = 0; i < row.size(); ++i) json.set(columns[i], row[i]);
  text += json.line();
}

bool wants_json(const Options& options) {
  const auto format = options.text("format");
  if (format == "csv" && options.is_on("json")) {
    throw InputError("--json and --format csv contradict each other");
  }
  if (format) return format == "jsonl";
  const std::string extension = extension_of(options.text("output").value_or(""));
  if (options.is_on("json") || extension == ".jsonl") return true;
  if (extension.empty() || extension == ".csv") return false;
  throw InputError(
      "export writes .csv or .jsonl; for a name that ends in {}, say which with --format",
      quote(extension));
}

}  // namespace

int run_export(Request& request) {
  const Options& options = request.options();
  const View view = options.choice<View>("table").value();
  const bool one_of_each_class = options.is_on("canonical");
  const BoardWriter write_board = options.is("notation", "letters") ? board_letters : board_digits;
  const SharedRules game = request.game();
  Oracle& oracle = request.oracle(game);
  if (oracle.stored_game() == nullptr && !oracle.has_all_positions())
    request.reader().database().require(*game);
  if (!options.has("game") && request.reader().database().games().size() > 1) {
    request.note(fmt::format("exporting {}; --game picks another", game->name()));
  }
  const auto output = options.text("output");
  const auto file = output ? open_output(*output) : nullptr;

  const bool as_json = wants_json(options);
  const std::vector<std::string> columns = view_columns(view);
  std::string text = as_json ? "" : join(columns, ",") + "\n";
  const auto write = [&] {
    file ? file->append(text) : print(text);
    text.clear();
  };
  std::uint64_t classes = 0;
  const auto add_rows = [&](const State& state, bool opens_class) {
    // Classes come in the file's order, and moves from one slice lead into just a few others.
    if (opens_class && ++classes % 100'000 == 0 && oracle.has_table()) oracle.forget();
    if (one_of_each_class && !opens_class) return;
    for (const ViewRow& row : view_rows(view, oracle, state, write_board)) {
      as_json ? append_json(columns, row, text) : append_csv(row, text);
    }
    if (text.size() >= 1 << 16) write();
  };
  if (oracle.has_all_positions()) {
    walk_positions(*game, add_rows);
  } else {
    request.note(
        fmt::format("{} is a book, so only the rows that it holds are written", game->name()));
    const int last_pieces =
        oracle.stored_game()->layers.back().pieces - (view == View::moves ? 1 : 0);
    if (last_pieces >= game->start().pieces()) walk_opening(*game, last_pieces, add_rows);
  }
  write();
  if (file) file->commit();
  return 0;
}

}  // namespace plybase
