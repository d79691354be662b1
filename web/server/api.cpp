#include "web/server/api.h"

#include <algorithm>

#include "base/text.h"
#include "lookup/answer_json.h"
#include "lookup/reader.h"
#include "notation/locate.h"
#include "notation/names.h"
#include "notation/stream/record_reader.h"

namespace plybase {
namespace {

constexpr int most_positions_in_batch = 10'000;

// Errors name only the settings that a request has.
std::string for_client(const Error& error) {
  return error.explained(
      [](std::string_view name, std::string_view value) -> std::optional<std::string> {
        if (name != "game" && name != "moves" && name != "dialect" && name != "values" &&
            name != "columns" && name != "playouts")
          return std::nullopt;
        return fmt::format("{}={}", name, value);
      });
}

std::string parameter(const HttpRequest& request, const std::string& name) {
  const auto found = request.parameters.find(name);
  return found == request.parameters.end() ? "" : found->second;
}

int whole_number(const std::string& name, const std::string& value, int least, int most) try {
  return integer_in(value, least, most);
} catch (InputError& error) {
  error.prefix(name);
  throw;
}

// A + that was not escaped arrives as a space, which no game's name has.
std::string game_parameter(const HttpRequest& request) {
  const std::string game(trim(parameter(request, "game")));
  return is_rules_text(game) ? game : replace_all(game, " ", "+");
}

Record record_of(const HttpRequest& request) {
  return Record::of(game_parameter(request), parameter(request, "board"),
                    parameter(request, "to_move"), parameter(request, "moves"));
}

Notes keeping_in(std::vector<std::string>& notes) {
  return [&notes](const std::string& fact, const Remedy& remedy) {
    notes.push_back(for_client(Error(remedy, "{}", fact)));
  };
}

Json listed_game(Reader& reader, const Rules& rules) {
  const Oracle* oracle = reader.stored_oracle(rules);
  const GameInfo* stored = oracle == nullptr ? nullptr : &oracle->store()->game();
  return board_json(rules)
      .set("layout", stored != nullptr ? Json(layout_name(stored->layout)) : Json())
      .set("values", stored != nullptr ? Json(stored->values_name()) : Json())
      .set("horizon", stored != nullptr ? Json(stored->horizon) : Json())
      .set("book", stored != nullptr ? Json(stored->book_placements()) : Json());
}

struct ClientLeft : std::exception {};

// A client may close its side of the connection and still read, so quick work is done regardless.
std::function<void()> stop_if_client_leaves(const HttpRequest& request) {
  using namespace std::chrono_literals;
  return [&request, next_look = std::chrono::steady_clock::now() + 250ms]() mutable {
    if (std::chrono::steady_clock::now() < next_look) return;
    next_look = std::chrono::steady_clock::now() + 20ms;
    if (request.has_client_left()) throw ClientLeft();
  };
}

}  // namespace

Api::Api(const ServiceSetting& service, LookupOptions defaults, const Path& page_folder,
         AllowedSites sites)
    : service_(service), defaults_(defaults), sites_(std::move(sites)) {
  const std::map<std::string, std::string> types = {{".html", "text/html"},
                                                    {".css", "text/css"},
                                                    {".js", "text/javascript"},
                                                    {".svg", "image/svg+xml"}};
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(page_folder, absent)) {
    const auto type = types.find(entry.path().extension());
    if (type == types.end()) continue;
    const File file(entry.path(), File::Mode::read);
    page_["/" + entry.path().filename().string()] = {200, type->second + "; charset=utf-8",
                                                     file.read_at(0, file.size())};
  }
  if (!page_.contains("/index.html"))
    throw SystemError("the explorer's page is not in {}; install Plybase again",
                      label_of(page_folder));
  page_["/"] = page_["/index.html"];
}

HttpResponse Api::respond(const HttpRequest& request) {
  if (auto refusal = sites_.refusal_of(request)) return *refusal;
  HttpResponse response = sites_.is_preflight(request) ? HttpResponse{204} : route(request);
  sites_.share(request, response);
  return response;
}

HttpResponse Api::route(const HttpRequest& request) {
  const bool is_batch = request.path == "/api/batch";
  if (!is_batch && request.path != "/api/games" && request.path != "/api/position" &&
      request.path != "/api/read" && !page_.contains(request.path))
    return HttpResponse::error(404, fmt::format("there is nothing at {}", quote(request.path)));
  if (is_batch ? request.method != "POST" : request.method != "GET" && request.method != "HEAD") {
    HttpResponse refusal = HttpResponse::error(
        405, fmt::format("{} takes {}", request.path, is_batch ? "POST" : "GET"));
    refusal.headers["Allow"] = is_batch ? "POST" : "GET, HEAD";
    return refusal;
  }
  try {
    const RequestClock clock(defaults_.seconds, stop_if_client_leaves(request));
    const RequestClock::Running timed;
    if (is_batch) return batch(request);
    if (request.path == "/api/games") return games(request);
    if (request.path == "/api/read") return read(request);
    return request.path == "/api/position" ? position(request) : page_.at(request.path);
  } catch (const LimitError& error) {
    return HttpResponse::error(422, for_client(error));
  } catch (const InputError& error) {
    return HttpResponse::error(400, for_client(error));
  } catch (const ServerBusy& error) {
    return HttpResponse::error(503, error.what());
  } catch (const LockedFile& error) {
    return HttpResponse::error(503, error.what());
  } catch (const Error& error) {
    return HttpResponse::error(500, for_client(error));
  } catch (const ClientLeft&) {
    return HttpResponse::error(400, "the client closed its side of the connection");
  }
}

// Also sets the request's clock.
LookupOptions Api::read_options(const HttpRequest& request,
                                const std::vector<std::string>& own_parameters) const {
  LookupOptions options = defaults_;
  for (const auto& [name, value] : request.parameters) {
    if (name == "values") {
      options.values = value == "auto" ? std::nullopt : std::optional(detail_named(value));
      options.scope.detail = options.values.value_or(Detail::all);
    } else if (name == "playouts") {
      options.scope.playouts.count = whole_number(name, value, 0, max_playouts);
    } else if (name == "seed") {
      options.scope.playouts.seed = whole_number(name, value, 0, INT32_MAX);
    } else if (name == "no_moves") {
      options.scope.with_moves = value == "0" || value == "false";
    } else if (name == "dialect") {
      options.dialect = dialect_named(value);
    } else if (name == "time") {
      const double seconds = parse_real(value).value_or(0);
      if (seconds <= 0)
        throw InputError("the time {} is not a number of seconds above 0", quote(value));
      options.seconds = std::min(seconds, options.seconds);
    } else if (std::ranges::count(own_parameters, name) == 0) {
      throw InputError(
          "unknown parameter {}; the parameters are {}, values, no_moves, playouts, seed, time and "
          "dialect",
          quote(name), join(own_parameters, ", "));
    }
  }
  RequestClock::current().allow(options.seconds);
  return options;
}

// With the notes on how the position was read, if there are any.
Json Api::answer_to(const LookupOptions& options,
                    const std::function<Located(Reader&, const Notes&)>& locate_with) {
  std::vector<std::string> notes;
  const Notes note = keeping_in(notes);
  const auto [game, found] = service_.look_up(
      [&](Reader& reader) { return locate_with(reader, note); }, options.values, options.scope);
  Json json = answer_json(*game, found, options.dialect);
  if (!notes.empty()) json.set("notes", notes);
  return json;
}

HttpResponse Api::games(const HttpRequest& request) {
  read_options(request, {"game"});
  const ReaderPool::Lease reader = service_.quick_reader();
  std::vector<std::string> names;
  for (const GameInfo& game : reader->database().games()) names.push_back(game.rules->name());
  for (const SharedRules& game : reader->book_games()) {
    if (std::ranges::count(names, game->name()) == 0) names.push_back(game->name());
  }
  if (request.parameters.contains("game")) names = {game_parameter(request)};
  Json list = Json::array();
  for (const std::string& name : names) list.push(listed_game(*reader, *reader->game(name)));
  return {200, "application/json", Json::object().set("games", std::move(list)).line()};
}

HttpResponse Api::position(const HttpRequest& request) {
  const LookupOptions options = read_options(request, {"game", "board", "to_move", "moves"});
  const Record record = record_of(request);
  const auto locate_with = [&](Reader& reader, const Notes& note) {
    return locate(record, {options.dialect}, reader.candidates(), note);
  };
  return {200, "application/json", answer_to(options, locate_with).line()};
}

HttpResponse Api::read(const HttpRequest& request) {
  const LookupOptions options = read_options(request, {"game", "board", "to_move", "moves"});
  std::vector<std::string> notes;
  Json json = line_json(locate(record_of(request), {options.dialect},
                               service_.quick_reader()->candidates(), keeping_in(notes)));
  if (!notes.empty()) json.set("notes", notes);
  return {200, "application/json", json.line()};
}

HttpResponse Api::batch(const HttpRequest& request) {
  const LookupOptions options = read_options(request, {"game", "columns", "to_move"});
  const ReadOptions read_as{options.dialect, game_parameter(request),
                            parameter(request, "to_move")};
  const std::string roles = parameter(request, "columns");
  // By the number of the record that follows the line.
  std::multimap<std::size_t, std::string> notes_on_lines;
  std::vector<Record> records;
  RecordReader reading(LineReader::of_text(request.body, "the request"), options.dialect,
                       roles.empty() ? ColumnRoles() : parse_roles(roles),
                       [&](const std::string& fact, const Remedy& /*remedy*/) {
                         notes_on_lines.emplace(records.size(), fact);
                       });
  if (!read_as.game.empty())
    reading.expect_boards_of(service_.quick_reader()->game_if_any(read_as.game));
  while (std::optional<Record> record = reading.next()) {
    if (records.size() == most_positions_in_batch)
      return HttpResponse::error(
          413, fmt::format("a batch has up to {} positions", with_commas(most_positions_in_batch)));
    records.push_back(std::move(*record));
  }
  HttpResponse response{200,
                        reading.has_seen_json_list() ? "application/json" : "application/x-ndjson"};
  for (const Record& record : records) {
    // Once there are answers, a fault that may pass is only its own entry's.
    const auto passing_fault = [&](const Error& error) {
      if (response.body.empty()) throw;
      return Json::object().set("error", error.what());
    };
    Json json;
    try {
      check_clock();
      json = answer_to(options, [&](Reader& reader, const Notes& note) {
        const auto [first, last] = notes_on_lines.equal_range(&record - records.data());
        for (auto above = first; above != last; ++above) note(above->second, {});
        return locate(record, read_as, reader.candidates(), note);
      });
    } catch (const InputError& error) {
      json = Json::object().set("error", for_client(error));
    } catch (const ServerBusy& error) {
      json = passing_fault(error);
    } catch (const LockedFile& error) {
      json = passing_fault(error);
    }
    if (reading.has_seen_json_list() && !response.body.empty()) response.body += ',';
    response.body += json.set("input_line", std::uint64_t{record.line}).line();
  }
  if (reading.has_seen_json_list()) response.body.insert(0, "[") += "]\n";
  return response;
}

}  // namespace plybase
