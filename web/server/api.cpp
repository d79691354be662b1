#include "web/server/api.h"

#include <algorithm>

#include "base/text.h"
#include "lookup/answer_json.h"
#include "lookup/reader.h"
#include "notation/locate.h"
#include "web/server/batch_response.h"
#include "web/server/client.h"

namespace plybase {
namespace {

// Each route, with its parameters beside those of read_options().
const std::map<std::string, std::vector<std::string>>& routes() {
  static const std::map<std::string, std::vector<std::string>> all = {
      {"/api/batch", {"game", "columns", "to_move"}},
      {"/api/games", {"game"}},
      {"/api/position", {"game", "board", "to_move", "moves"}},
      {"/api/read", {"game", "board", "to_move", "moves"}}};
  return all;
}

std::string parameter(const HttpRequest& request, const std::string& name) {
  const auto found = request.parameters.find(name);
  return found == request.parameters.end() ? "" : found->second;
}

// False for a name that is none of the options. Throws InputError.
bool set_option(LookupOptions& options, const std::string& name, const std::string& value) try {
  if (name == "values") {
    options.values = value == "auto" ? std::nullopt : std::optional(detail_named(value));
    options.scope.detail = options.values.value_or(Detail::all);
  } else if (name == "playouts") {
    options.scope.playouts.count = integer_in(value, 0, max_playouts);
  } else if (name == "seed") {
    options.scope.playouts.seed = integer_in(value, 0, INT32_MAX);
  } else if (name == "no_moves") {
    // Its name alone turns it on.
    options.scope.with_moves = !value.empty() && !parse_switch(value);
  } else if (name == "dialect") {
    options.dialect = dialect_named(value, options.dialect);
  } else if (name == "count_from") {
    options.dialect.count_from = integer_in(value, 0, 1);
  } else if (name == "time") {
    const double seconds = parse_real(value).value_or(0);
    if (seconds <= 0) throw InputError("{} is not a number of seconds above 0", quote(value));
    options.seconds = std::min(seconds, options.seconds);
  } else {
    return false;
  }
  return true;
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

Json listed_game(Reader& reader, const Rules& rules) {
  const Oracle* oracle = reader.stored_oracle(rules);
  const GameInfo* stored = oracle == nullptr ? nullptr : &oracle->store()->game();
  return board_json(rules)
      .set("layout", stored != nullptr ? Json(layout_name(stored->layout)) : Json())
      .set("values", stored != nullptr ? Json(stored->values_name()) : Json())
      .set("horizon", stored != nullptr ? Json(stored->horizon) : Json())
      .set("book", stored != nullptr ? Json(stored->book_placements()) : Json());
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

HttpService Api::service() {
  return {[this](HttpRequest request) { return respond(std::move(request)); },
          [this](const auto& origin, HttpResponse& response) { sites_.share(origin, response); }};
}

HttpResponse Api::respond(HttpRequest request) {
  if (auto refusal = sites_.refusal_of(request)) return *refusal;
  if (sites_.is_preflight(request)) {
    return {.status = 204,
            .headers = {{"Access-Control-Allow-Methods", "GET, HEAD, POST"},
                        {"Access-Control-Allow-Headers", "Content-Type"}}};
  }
  const bool is_batch = request.path == "/api/batch";
  if (!routes().contains(request.path) && !page_.contains(request.path))
    return HttpResponse::error(404, fmt::format("there is nothing at {}", quote(request.path)));
  if (is_batch ? request.method != "POST" : request.method != "GET" && request.method != "HEAD") {
    HttpResponse refusal = HttpResponse::error(
        405, fmt::format("{} takes {}", request.path, is_batch ? "POST" : "GET"));
    refusal.headers["Allow"] = is_batch ? "POST" : "GET, HEAD";
    return refusal;
  }
  try {
    return page_.contains(request.path) ? page_.at(request.path) : answer(std::move(request));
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
  } catch (const Stopped&) {
    return HttpResponse::error(400, "the client closed its side of the connection");
  }
}

HttpResponse Api::answer(HttpRequest request) {
  const LookupOptions options = read_options(request);
  const RequestClock clock(options.seconds);
  const RequestClock::Watch watch(stop_if_client_leaves(request.has_client_left));
  const RequestClock::TimePoint start = std::chrono::steady_clock::now();
  const RequestClock::Running timed(start);
  if (request.path == "/api/batch") {
    const std::string roles = parameter(request, "columns");
    return batch_response(
        service_, {std::move(request.body),
                   options,
                   {options.dialect, game_parameter(request), parameter(request, "to_move")},
                   roles.empty() ? ColumnRoles() : parse_roles(roles),
                   request.has_client_left,
                   start});
  }
  const Json json = request.path == "/api/games"  ? games(request)
                    : request.path == "/api/read" ? read(request, options)
                                                  : position(request, options);
  return {200, "application/json", json.line()};
}

LookupOptions Api::read_options(const HttpRequest& request) const {
  const std::vector<std::string>& own_parameters = routes().at(request.path);
  LookupOptions options = defaults_;
  const bool drops_servers_dialect = parameter(request, "dialect") == "auto";
  if (drops_servers_dialect) options.dialect = {};
  for (const auto& [name, value] : request.parameters) {
    if ((name == "dialect" && drops_servers_dialect) || set_option(options, name, value) ||
        std::ranges::count(own_parameters, name) != 0)
      continue;
    throw InputError(
        "unknown parameter {}; the parameters are {}, values, no_moves, playouts, seed, time, "
        "dialect and count_from",
        quote(name), join(own_parameters, ", "));
  }
  return options;
}

Json Api::games(const HttpRequest& request) {
  const ReaderPool::Lease reader = service_.quick_reader();
  std::vector<std::string> names;
  for (const GameInfo& game : reader->database().games()) names.push_back(game.rules->name());
  for (const SharedRules& game : reader->book_games()) {
    if (std::ranges::count(names, game->name()) == 0) names.push_back(game->name());
  }
  if (request.parameters.contains("game")) names = {game_parameter(request)};
  Json list = Json::array();
  for (const std::string& name : names) list.push(listed_game(*reader, *reader->game(name)));
  return Json::object().set("games", std::move(list));
}

Json Api::position(const HttpRequest& request, const LookupOptions& options) {
  const auto locate_with = [&](Reader& reader, const Notes& note) {
    return locate(record_of(request), {options.dialect}, reader.candidates(), note);
  };
  return service_.answer_to(locate_with, options);
}

Json Api::read(const HttpRequest& request, const LookupOptions& options) {
  std::vector<std::string> notes;
  Json json = line_json(locate(record_of(request), {options.dialect},
                               service_.quick_reader()->candidates(), keeping_in(notes)));
  if (!notes.empty()) json.set("notes", notes);
  return json;
}

}  // namespace plybase
