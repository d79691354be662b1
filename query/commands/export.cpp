#include "analysis/position_walk.h"
#include "base/text.h"
#include "commands/files/output_file.h"
#include "lookup/view_rows.h"
#include "notation/named.h"
#include "notation/names.h"
#include "query/commands/command.h"
#include "schema/open.h"

namespace plybase {
namespace {

// A user's board or move may hold anything, and must stay text in a spreadsheet.
std::string csv_cell(const std::string& text) {
  std::string cell = looks_like_formula(text) ? "'" + text : text;
  if (cell.find_first_of(",;\"\t\r\n") == std::string::npos && trim(cell) == cell) return cell;
  return '"' + replace_all(cell, "\"", "\"\"") + '"';
}

void append_csv(const ViewRow& row, std::string& text) {
  for (const Field& field : row) {
    std::visit(
        [&]<class Kind>(const Kind& value) {
          if constexpr (std::is_same_v<Kind, std::string>) {
            text += csv_cell(value);
          } else if constexpr (!std::is_same_v<Kind, std::monostate>) {
            fmt::format_to(std::back_inserter(text), "{}", value);
          }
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

// It holds all positions, unless a table can give one of each class.
void walk_graph(Oracle& oracle, bool one_of_each_class,
                const std::function<void(const State&, bool opens_class)>& visit) {
  if (one_of_each_class && oracle.has_table())
    return static_cast<GraphRulesOracle&>(oracle).for_each_class(
        [&](const State& state) { visit(state, true); });
  constexpr std::uint64_t bytes_per_position = 250;
  const MemoryBound bound(memory_bound());
  MemoryClaim claim;
  const PositionGraph graph =
      PositionGraph::within_memory(oracle.rules(), INT32_MAX, bytes_per_position, claim,
                                   "listing every position", {"`canonical` needs little"});
  std::unordered_set<Position, PositionHash> classes;
  for (Node node = 0; node < graph.size(); ++node)
    visit(graph.state(node), classes.insert(oracle.rules().class_of(graph.state(node))).second);
}

void walk_stored(Request& request, Oracle& oracle, View view,
                 const std::function<void(const State&, bool opens_class)>& visit) {
  if (oracle.rules().graph_rules() != nullptr)
    return walk_graph(oracle, request.options().is_on("canonical"), visit);
  CellOracle* cells = oracle.of_cells();
  if (cells == nullptr) {
    for (std::uint64_t number = 0; number < oracle.stored_classes(); ++number)
      visit(oracle.class_at(number), true);
    return;
  }
  const Rules& rules = cells->rules();
  if (oracle.has_all_positions()) {
    return walk_positions(
        rules, [&, classes = std::uint64_t{0}](const State& state, bool opens_class) mutable {
          // Classes come in the file's order, and moves from one slice lead into just a few others.
          if (opens_class && ++classes % 100'000 == 0 && oracle.has_table()) cells->forget();
          visit(state, opens_class);
        });
  }
  request.note(
      fmt::format("{} is a book, so only the rows that it holds are written", rules.name()));
  const int last_pieces =
      cells->stored_game()->layers.back().pieces - (view == View::moves ? 1 : 0);
  if (last_pieces >= rules.start().pieces()) walk_opening(rules, last_pieces, visit);
}

}  // namespace

int run_export(Request& request) {
  const Options& options = request.options();
  const View view = options.choice<View>("table").value();
  const bool one_of_each_class = options.is_on("canonical");
  const bool in_letters = options.is("notation", "letters");
  const SharedGame game = request.game();
  Oracle& oracle = request.oracle(game);
  if (in_letters) require_cells(game, "--notation letters");
  if (game->graph_rules() != nullptr && !oracle.has_all_positions())
    throw InputError("{0} is not stored whole; where memory allows, plybase-build {0} stores it",
                     game->name());
  if (!oracle.has_file() && !oracle.has_all_positions())
    request.reader().database().require(*game->cell_rules());
  if (!options.has("game") && request.reader().database().size() > 1) {
    request.note(fmt::format("exporting {}; --game picks another", game->name()));
  }
  const auto output = options.text("output");
  const auto file = output ? open_output(*output) : nullptr;

  const bool as_json = wants_json(options);
  Database* database = request.reader().database_if_any();
  const std::vector<std::string> columns =
      view_columns(view, game->cell_rules() == nullptr ? graph_format
                         : database != nullptr         ? format_version(database->connection())
                                                       : first_format);
  std::string text = as_json ? "" : join(columns, ",") + "\n";
  const auto write = [&] {
    file ? file->append(text) : print(text);
    text.clear();
  };
  walk_stored(request, oracle, view, [&](const State& state, bool opens_class) {
    if (one_of_each_class && !opens_class) return;
    for (ViewRow& row : view_rows(view, oracle, state, in_letters)) {
      row.resize(columns.size());
      as_json ? append_json(columns, row, text) : append_csv(row, text);
    }
    if (text.size() >= 1 << 16) write();
  });
  write();
  if (file) file->commit();
  return 0;
}

}  // namespace plybase
