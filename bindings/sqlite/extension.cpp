// The loadable SQLite extension: the table-valued functions plybase_position(game, board, to_move),
// plybase_moves(game, board, to_move) and plybase_playouts(game, board, to_move, playouts, seed),
// over the connection's main database. https://sqlite.org/vtab.html describes the interface.
#include <sqlite3ext.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "commands/request.h"
#include "lookup/view_rows.h"
#include "notation/names.h"
#include "schema/open.h"

SQLITE_EXTENSION_INIT1

namespace plybase {
namespace {

// The arguments are hidden columns after the view's own, and `notes` and `row_key` after
// them.
constexpr std::array argument_names = {"game", "board", "to_move", "playouts", "seed"};
constexpr int required_arguments = 0b011;

struct Function {
  const char* name;
  int argument_count;
  // None for the playouts.
  std::optional<View> view;
};
std::array<Function, 3> functions = {{{"plybase_position", 3, View::positions},
                                      {"plybase_moves", 3, View::moves},
                                      {"plybase_playouts", 5, std::nullopt}}};

struct Table : sqlite3_vtab {
  const Function* function = nullptr;
  int first_argument = 0;
  bool hides_last_column = false;
  std::optional<ReaderPool> readers;
};

struct Cursor : sqlite3_vtab_cursor {
  // Those that were given are the bits of `mentioned`.
  std::array<std::string, argument_names.size()> arguments;
  int mentioned = 0;
  std::vector<std::string> notes;
  std::vector<ViewRow> rows;
  std::size_t row = 0;
};

Table& table_of(sqlite3_vtab* table) {
  return *static_cast<Table*>(table);
}
Cursor& cursor_of(sqlite3_vtab_cursor* cursor) {
  return *static_cast<Cursor*>(cursor);
}

int fail(Table& table, const char* cause) {
  sqlite3_free(table.zErrMsg);
  table.zErrMsg = sqlite3_mprintf("%s: %s", table.function->name, cause);
  return SQLITE_ERROR;
}

bool has_graph_format(const Connection& host) try {
  return format_version(host) == graph_format;
} catch (const Error&) {
  // The first lookup will name the cause.
  return false;
}

int connect(sqlite3* host, void* function, int /*count*/, const char* const* /*words*/,
            sqlite3_vtab** made, char** /*error*/) try {
  auto table = std::make_unique<Table>();
  table->function = static_cast<const Function*>(function);
  table->readers.emplace(Sources{.shipped = shipped_folder(),
                                 .borrowed = Connection::borrowed(host, "the main database")});
  const std::optional<View> view = table->function->view;
  std::vector<std::string> columns = view ? view_columns(*view) : playout_columns();
  // The function shows the columns of the file's own view, and next_to_move came with format 2.
  table->hides_last_column =
      view == View::moves && !has_graph_format(table->readers->sources().borrowed.value());
  if (table->hides_last_column) columns.pop_back();
  table->first_argument = static_cast<int>(columns.size());
  // Without TEXT, SQLite would make numbers of the boards in a list after IN.
  for (const char* name : std::span(argument_names).first(table->function->argument_count))
    columns.push_back(fmt::format("given_{} TEXT HIDDEN", name));
  for (std::string& column : columns) {
    if (column == "to_move" || column == "next_to_move") column += " INTEGER";
  }
  // Under OR, SQLite drops a row whose key has come before, so a key must tell the calls apart.
  const std::string declaration = fmt::format(
      "CREATE TABLE x({}, notes TEXT HIDDEN, row_key TEXT HIDDEN PRIMARY KEY{}) WITHOUT ROWID",
      join(columns, ", "), table->hides_last_column ? ", next_to_move INTEGER HIDDEN" : "");
  const int code = sqlite3_declare_vtab(host, declaration.c_str());
  // It changes nothing, so views may use it where the schema is not trusted.
  sqlite3_vtab_config(host, SQLITE_VTAB_INNOCUOUS);
  if (code == SQLITE_OK) *made = table.release();
  return code;
} catch (const std::bad_alloc&) {
  return SQLITE_NOMEM;
}

int plan(sqlite3_vtab* base, sqlite3_index_info* query) {
  Table& table = table_of(base);
  std::array<int, argument_names.size()> constraint_of = {-1, -1, -1, -1, -1};
  int mentioned = 0;
  for (int i = 0; i < query->nConstraint; ++i) {
    const auto& constraint = query->aConstraint[i];
    const int argument = constraint.iColumn - table.first_argument;
    if (argument < 0 || argument >= table.function->argument_count ||
        constraint.op != SQLITE_INDEX_CONSTRAINT_EQ)
      continue;
    mentioned |= 1 << argument;
    if (constraint.usable != 0) constraint_of[argument] = i;
  }
  if ((mentioned & required_arguments) != required_arguments) {
    // SQLite also asks about each branch of an OR on its own, without the arguments, so this is an
    // error only if such a plan is really run.
    query->estimatedCost = 1e30;
    query->estimatedRows = INT32_MAX;
    return SQLITE_OK;
  }
  for (int place = 0; const int argument : Cells(mentioned)) {
    // In this order of a join the argument is not known yet.
    if (constraint_of[argument] < 0) return SQLITE_CONSTRAINT;
    query->aConstraintUsage[constraint_of[argument]] = {++place, 1};
  }
  query->idxNum = mentioned;
  // An argument that is used but not given here may be given in each branch of an OR.
  const auto used = static_cast<int>(query->colUsed >> table.first_argument &
                                     low_bits(table.function->argument_count));
  query->estimatedCost = (used & ~mentioned) == 0 ? 10 : 1e20;
  query->estimatedRows = 4;
  return SQLITE_OK;
}

std::string text_of(sqlite3_value* value) {
  const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
  return text == nullptr ? "" : std::string(text, sqlite3_value_bytes(value));
}

int start(sqlite3_vtab_cursor* base, int mentioned, const char* /*plan_text*/, int count,
          sqlite3_value** values) try {
  Cursor& cursor = cursor_of(base);
  Table& table = table_of(base->pVtab);
  if (count < 2)
    throw InputError("the arguments are game, board and to_move, from tables that come before it");
  if (sqlite3_value_type(values[0]) != SQLITE_TEXT || sqlite3_value_bytes(values[0]) == 0)
    throw InputError("the game must be text, such as 'tictactoe'");
  if (sqlite3_value_type(values[1]) == SQLITE_NULL) throw InputError("the board is null");
  if (sqlite3_value_type(values[1]) != SQLITE_TEXT) {
    throw InputError("the board must be text, in quotes; a number loses its leading zeros");
  }
  cursor.arguments = {};
  cursor.mentioned = mentioned;
  Options options("show", Door::sql);
  for (const int argument : Cells(mentioned)) {
    const std::string& text = cursor.arguments[argument] = text_of(*values++);
    if (!text.empty() || has(required_arguments, argument))
      options.set(argument_names[argument], text);
  }
  ReaderPool& readers = table.readers.value();
  // After sqlite3_interrupt(), as on Ctrl-C in the shell, any statement fails.
  Caller caller{.look = [&] { readers.sources().borrowed.value().execute("SELECT 1"); }};
  Request request(options, readers, caller);
  const Located located = request.position();
  Oracle& oracle = request.oracle(located.game);
  const std::optional<View> view = table.function->view;
  cursor.rows = view
                    ? view_rows(*view, oracle, located.state)
                    : playout_rows(oracle, located.state,
                                   request.scope().playouts.or_else(usual_playouts(*located.game)));
  cursor.notes = std::move(caller.waiting_notes);
  cursor.row = 0;
  return SQLITE_OK;
} catch (const Error& error) {
  return fail(table_of(base->pVtab), message_of(error, Door::sql).c_str());
} catch (const std::exception& error) {
  return fail(table_of(base->pVtab), error.what());
}

Field hidden_field(const Cursor& cursor, int argument_count, int index) {
  if (index == argument_count)
    return cursor.notes.empty() ? Field() : Field(join(cursor.notes, "\n"));
  if (index > argument_count) {
    std::string key = std::to_string(cursor.row);
    for (const std::string& text : cursor.arguments)
      key += fmt::format(" {}:{}", text.size(), text);
    return key;
  }
  // A condition on it would drop the row in silence.
  if (!has(cursor.mentioned, index))
    throw InputError("given_{} is used, but no = gives it a value", argument_names[index]);
  return cursor.arguments[index];
}

int column(sqlite3_vtab_cursor* base, sqlite3_context* result, int index) try {
  const Cursor& cursor = cursor_of(base);
  const Table& table = table_of(base->pVtab);
  // A hidden column must come after the arguments, or it would take the place of one.
  if (index == table.first_argument + table.function->argument_count + 2) index = -1;
  const Field field =
      index < 0 ? cursor.rows[cursor.row].back()
      : index < table.first_argument
          ? cursor.rows[cursor.row][index]
          : hidden_field(cursor, table.function->argument_count, index - table.first_argument);
  if (const auto* integer = std::get_if<int>(&field)) sqlite3_result_int(result, *integer);
  if (const auto* real = std::get_if<double>(&field)) sqlite3_result_double(result, *real);
  if (const auto* text = std::get_if<std::string>(&field)) {
    sqlite3_result_text(result, text->c_str(), -1, SQLITE_TRANSIENT);
  }
  return SQLITE_OK;
} catch (const std::exception& error) {
  return fail(table_of(base->pVtab), error.what());
}

// Without xCreate, the functions exist in every connection and cannot be made into tables.
sqlite3_module make_module() {
  sqlite3_module module{};
  module.xConnect = connect;
  module.xBestIndex = plan;
  module.xFilter = start;
  module.xColumn = column;
  module.xDisconnect = [](sqlite3_vtab* table) {
    delete &table_of(table);
    return SQLITE_OK;
  };
  module.xOpen = [](sqlite3_vtab* /*table*/, sqlite3_vtab_cursor** cursor) {
    *cursor = new (std::nothrow) Cursor();
    return *cursor == nullptr ? SQLITE_NOMEM : SQLITE_OK;
  };
  module.xClose = [](sqlite3_vtab_cursor* cursor) {
    delete &cursor_of(cursor);
    return SQLITE_OK;
  };
  module.xNext = [](sqlite3_vtab_cursor* cursor) {
    ++cursor_of(cursor).row;
    return SQLITE_OK;
  };
  module.xEof = [](sqlite3_vtab_cursor* cursor) {
    return cursor_of(cursor).row >= cursor_of(cursor).rows.size() ? 1 : 0;
  };
  return module;
}

}  // namespace
}  // namespace plybase

// SQLite derives this name from the file's.
extern "C" [[gnu::visibility("default")]] int sqlite3_plybasesqlite_init(
    sqlite3* host, char** /*error*/, const sqlite3_api_routines* api) {
  SQLITE_EXTENSION_INIT2(api)
  static const sqlite3_module module = plybase::make_module();
  for (plybase::Function& function : plybase::functions) {
    const int code = sqlite3_create_module(host, function.name, &module, &function);
    if (code != SQLITE_OK) return code;
  }
  return SQLITE_OK;
}
