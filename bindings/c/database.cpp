// Opening a file, and the commands.
#include <algorithm>

#include "boundary.h"
#include "call.h"
#include "commands/commands.h"
#include "commands/files/file_commands.h"

namespace plybase {
namespace {

char* json_of(plybase_db* db, Options options, const plybase_options* callbacks) {
  Call call(db, std::move(options), callbacks);
  std::string text;
  write_json_of_any_command(call.request(), [&](std::string_view piece) { text += piece; });
  return copy_of(text);
}

char* grade_of(plybase_db* db, const plybase_game* game, plybase_agent* agent, void* context,
               const plybase_options* given, std::optional<std::vector<GivenPosition>> positions) {
  plybase_options options = or_defaults(given);
  if (agent != nullptr && options.given.contains("player"))
    throw InputError("a grade needs either an agent or the option player");
  if (agent != nullptr) options.agents["player"] = plybase_callback<plybase_agent>{agent, context};
  options.given["game"] = rules_of(game).identity();
  Call call(db, "grade", &options);
  return copy_of(
      grade_json(grade(call.request(), required(game, "game").rules, std::move(positions))).line());
}

}  // namespace
}  // namespace plybase

using namespace plybase;

plybase_status plybase_open(const char* path, plybase_db** db) {
  return plybase_open_with(path, nullptr, db);
}

plybase_status plybase_open_with(const char* path, const plybase_options* options,
                                 plybase_db** db) {
  return guarded([&] {
    plybase_db*& opened = required(db, "db");
    opened = nullptr;
    if (path != nullptr && *path == '\0') throw InputError("the path is empty");
    const Path shipped = path == nullptr ? shipped_folder() : Path();
    // Readers may be opened later, when the current folder has changed.
    const Path file =
        path == nullptr ? shipped / "plybase.sqlite" : std::filesystem::absolute(path);
    std::unique_ptr<plybase_db> made(
        new plybase_db{ReaderPool({std::make_shared<DatabaseFile>(file), shipped})});
    Call(made.get(), "info", options).request().reader().database();
    opened = made.release();
  });
}

void plybase_close(plybase_db* db) {
  delete db;
}

plybase_status plybase_game_find(plybase_db* db, const char* name, const plybase_options* options,
                                 plybase_game** game) {
  return guarded([&] {
    plybase_game*& found = required(game, "game");
    found = nullptr;
    found = new plybase_game{
        with_arrays(Call(db, "info", options).request().reader().game(&required(name, "name")))};
  });
}

plybase_status plybase_command(plybase_db* db, const char* command, const char* request,
                               const plybase_options* options, char** json) {
  return guarded([&] {
    char*& text = required(json, "json");
    Options all = options_for(text_of(command), options);
    if (request != nullptr) all.set_all(request);
    plybase_db no_file{ReaderPool(Sources())};
    text = json_of(db == nullptr ? &no_file : db, std::move(all), options);
  });
}

plybase_status plybase_info_json(plybase_db* db, char** json) {
  return plybase_info_json_with(db, nullptr, json);
}

plybase_status plybase_info_json_with(plybase_db* db, const plybase_options* options, char** json) {
  return guarded([&] {
    char*& text = required(json, "json");
    text = json_of(db, options_for("info", options), options);
  });
}

plybase_status plybase_lookup_json(plybase_db* db, const char* game, const char* board,
                                   const char* to_move, const char* moves,
                                   const plybase_options* options, char** json) {
  return guarded([&] {
    char*& text = required(json, "json");
    Options all = options_for("show", options);
    for (const auto& [name, value] :
         {std::pair("game", game), {"board", board}, {"to-move", to_move}, {"moves", moves}}) {
      if (!text_of(value).empty()) all.set(name, value);
    }
    text = json_of(db, std::move(all), options);
  });
}

plybase_status plybase_grade(plybase_db* db, const plybase_game* game, plybase_agent* agent,
                             void* context, const plybase_options* options, char** json) {
  return guarded([&] {
    char*& text = required(json, "json");
    text = grade_of(db, game, agent, context, options, std::nullopt);
  });
}

plybase_status plybase_grade_positions(plybase_db* db, const plybase_game* game, size_t count,
                                       const uint8_t* boards, const uint8_t* to_move,
                                       plybase_agent* agent, void* context,
                                       const plybase_options* options, char** json) {
  return guarded([&] {
    char*& text = required(json, "json");
    std::vector<GivenPosition> given;
    Boards{rules_of(game), count, boards, to_move}.for_each(
        [&](std::size_t row, const State& state) {
          given.push_back({{state}, row});
        });
    text = grade_of(db, game, agent, context, options, std::move(given));
  });
}

plybase_status plybase_sample(plybase_db* db, const plybase_game* game, size_t count,
                              const plybase_options* options, uint8_t* boards, uint8_t* to_move) {
  return guarded([&] {
    const Game& rules = rules_of(game);
    if (to_move != nullptr) std::fill_n(to_move, count, 0);
    std::size_t row = 0;
    sample(Call(db, "sample", options).request(), game->rules, count, false,
           [&](const Turn& turn) { write_state(rules, turn.state, row++, boards, to_move); });
  });
}
