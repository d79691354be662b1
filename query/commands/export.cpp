#include "analysis/position_walk.h"
#include "base/json.h"
#include "base/text.h"
#include "lookup/view_rows.h"
#include "notation/names.h"
#include "query/commands/command.h"
#include "query/report/output_file.h"
#include "terminal/console.h"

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

bool wants_json(const Arguments& arguments) {
  const auto format = arguments.choice("format", {"csv", "jsonl"});
  if (format == "csv" && arguments.has("json")) {
    throw InputError("--json and --format csv contradict each other");
  }
  if (format) return format == "jsonl";
  const std::string extension = extension_of(arguments.text("output").value_or(""));
  if (arguments.has("json") || extension == ".jsonl") return true;
  if (extension.empty() || extension == ".csv") return false;
  throw InputError(
      "export writes .csv or .jsonl; for a name that ends in {}, say which with --format",
      quote(extension));
}

int run_export(const Arguments& arguments, Context& context) {
  context.refuse_positional();
  const View view =
      arguments.choice("table", {"positions", "moves"}) == "moves" ? View::moves : View::positions;
  const bool one_of_each_class = arguments.has("canonical");
  const BoardWriter write_board = arguments.choice("notation", {"digits", "letters"}) == "letters"
                                      ? board_letters
                                      : board_digits;
  const SharedRules game = context.game();
  Oracle& oracle = context.oracle(game);
  if (oracle.store() == nullptr && !oracle.has_all_positions()) context.database().require(*game);
  if (!arguments.has("game") && context.database().games().size() > 1) {
    context.note(fmt::format("exporting {}; --game picks another", game->name()));
  }
  const auto output = arguments.text("output");
  const auto file = output ? open_output(*output) : nullptr;

  const bool as_json = wants_json(arguments);
  const std::vector<std::string> columns = view_columns(view);
  std::string text = as_json ? "" : join(columns, ",") + "\n";
  const auto write = [&] {
    file ? file->append(text) : print(text);
    text.clear();
  };
  std::uint64_t classes = 0;
  const auto add_rows = [&](const State& state, bool opens_class) {
    // Classes come in the file's order, and moves from one slice lead into just a few others.
    if (opens_class && ++classes % 100'000 == 0 && oracle.has_table()) oracle.store()->forget();
    if (one_of_each_class && !opens_class) return;
    for (const ViewRow& row : view_rows(view, oracle, state, write_board)) {
      as_json ? append_json(columns, row, text) : append_csv(row, text);
    }
    if (text.size() >= 1 << 16) write();
  };
  if (oracle.has_all_positions()) {
    walk_positions(*game, add_rows);
  } else {
    context.note(
        fmt::format("{} is a book, so only the rows that it holds are written", game->name()));
    const int last_pieces =
        oracle.store()->game().layers.back().pieces - (view == View::moves ? 1 : 0);
    if (last_pieces >= game->start().pieces()) walk_opening(*game, last_pieces, add_rows);
  }
  write();
  if (file) file->commit();
  return 0;
}

}  // namespace

Command export_command() {
  return {
      "export",
      "a game's positions or moves as CSV or JSON Lines",
      {"plybase export [OPTION...]",
       "Streams every position that can arise, or every move, with the columns of the SQL views.\n"
       "It works on both layouts, and plybase batch reads what it writes.",
       {game_option,
        {"table", "positions|moves", "default: positions"},
        {"format", "csv|jsonl", "default: csv"},
        {"canonical", "", "only one position of each class"},
        {"notation", "digits|letters", "letters (. x o) are safe in spreadsheets"},
        {"output,o", "FILE", "write here instead of to standard output"},
        {"json", "", "the same as --format jsonl"},
        db_option},
       {"plybase export --game othello --canonical > train.csv",
        "plybase export --game tictactoe --table moves --notation letters -o moves.csv"}},
      run_export};
}

}  // namespace plybase
