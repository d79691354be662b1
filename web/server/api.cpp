#include "web/server/api.h"

#include <algorithm>

#include "base/text.h"
#include "base/units.h"
#include "games/notation/names.h"
#include "input/record_reader.h"
#include "lookup/answer_json.h"
#include "lookup/locate.h"

namespace plybase {
namespace {

constexpr int most_positions_in_batch = 10'000;

// Errors name only the settings that a request has.
std::string for_client(const Error& error) {
  return error.explained(
      [](std::string_view name, std::string_view value) -> std::optional<std::string> {
        if (name != "game" && name != "moves" && name != "dialect" && name != "values")
          return std::nullopt;
        return fmt::format("{}={}", name, value);
      });
}

std::string parameter(const HttpRequest& request, const std::string& name) {
  const auto found = request.parameters.find(name);
  return found == request.parameters.end() ? "" : found->second;
}

// A + that was not escaped arrives as a space, which no game's name has.
std::string game_parameter(const HttpRequest& request) {
  return replace_all(std::string(trim(parameter(request, "game"))), " ", "+");
}

Json listed_game(Reader& reader, const Rules& rules) {
  const Oracle* oracle = reader.stored_oracle(rules);
  const GameInfo* stored = oracle == nullptr ? nullptr : &oracle->store()->game();
  return Json::object()
      .set("game", rules.name())
      .set("width", rules.geometry().width())
      .set("height", rules.geometry().height())
      .set("start_board", board_digits(rules.geometry(), rules.start_state()))
      .set("layout", stored != nullptr ? Json(layout_name(stored->layout)) : Json())
      .set("values", stored != nullptr ? Json(stored->values_name()) : Json())
      .set("horizon", stored != nullptr ? Json(stored->horizon) : Json())
      .set("book", stored != nullptr ? Json(stored->book_placements()) : Json());
}

}  // namespace

struct Api::Question {
  LookupService::Client client;
  AnswerScope scope;
  Dialect dialect;

  // With the notes on how the position was read, if there are any.
  Json answer_to(Reader& reader, const std::function<Located(const Notes&)>& locate_with) const {
    std::vector<std::string> notes;
    const Located located = locate_with([&](const std::string& fact, const Remedy& remedy) {
      notes.push_back(for_client(Error(remedy, "{}", fact)));
    });
    Json json = answer_json(*located.game,
                            answer(reader.any_oracle(located.game), located.state, scope), dialect);
    if (!notes.empty()) json.set("notes", notes);
    return json;
  }
};

Api::Api(const ServiceSetting& service, ApiDefaults defaults, const Path& page_folder,
         bool is_on_loopback)
    : service_(service),
      values_(service.effort.values),
      defaults_(defaults),
      is_on_loopback_(is_on_loopback) {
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
  if (auto refusal = refuse_other_sites(request)) return *refusal;
  const bool is_batch = request.path == "/api/batch";
  if (!is_batch && request.path != "/api/games" && request.path != "/api/position" &&
      !page_.contains(request.path))
    return HttpResponse::error(404, fmt::format("there is nothing at {}", quote(request.path)));
  if (is_batch ? request.method != "POST" : request.method != "GET" && request.method != "HEAD") {
    HttpResponse refusal = HttpResponse::error(
        405, fmt::format("{} takes {}", request.path, is_batch ? "POST" : "GET"));
    refusal.allowed = is_batch ? "POST" : "GET, HEAD";
    return refusal;
  }
  try {
    if (is_batch) return batch(request);
    if (request.path == "/api/games") return games(request);
    return request.path == "/api/position" ? position(request) : page_.at(request.path);
  } catch (const LimitError& error) {
    return HttpResponse::error(422, for_client(error));
  } catch (const InputError& error) {
    return HttpResponse::error(400, for_client(error));
  } catch (const ServerBusy& error) {
    return HttpResponse::error(503, error.what());
  } catch (const ClientLeft&) {
    return HttpResponse::error(400, "the client closed its side of the connection");
  }
}

// Any page that the user visits can make the browser send requests here, also under a name of its
// own that it points at this machine.
std::optional<HttpResponse> Api::refuse_other_sites(const HttpRequest& request) const {
  const std::string name = request.host.starts_with('[') ? split(request.host, ']')[0] + "]"
                                                         : split(request.host, ':')[0];
  const bool is_local =
      name.empty() || name == "localhost" || name == "[::1]" ||
      (name.starts_with("127.") && name.find_first_not_of("0123456789.") == std::string::npos);
  if (is_on_loopback_ && !is_local)
    return HttpResponse::error(
        403, fmt::format("this server answers as localhost, not as {}", quote(request.host)));
  const bool is_foreign =
      request.fetch_site == "cross-site" ||
      (!request.origin.empty() && !request.origin.ends_with("://" + request.host));
  if (is_foreign && request.path.starts_with("/api/"))
    return HttpResponse::error(403, "another site's page may not use this server");
  return std::nullopt;
}

Api::Question Api::read_question(const HttpRequest& request,
                                 const std::vector<std::string>& own_parameters) const {
  Question question{{values_, service_.most_seconds(), request.has_client_left},
                    defaults_.scope,
                    defaults_.dialect};
  for (const auto& [name, value] : request.parameters) {
    if (name == "values") {
      question.client.values = question.scope.detail = detail_named(value);
    } else if (name == "no_moves") {
      question.scope.with_moves = value == "0" || value == "false";
    } else if (name == "dialect") {
      question.dialect = dialect_named(value);
    } else if (name == "time") {
      const double seconds = parse_real(value).value_or(0);
      if (seconds <= 0)
        throw InputError("the time {} is not a number of seconds above 0", quote(value));
      question.client.seconds = std::min(seconds, question.client.seconds);
    } else if (std::ranges::count(own_parameters, name) == 0) {
      throw InputError(
          "unknown parameter {}; the parameters are {}, values, no_moves, time and dialect",
          quote(name), join(own_parameters, ", "));
    }
  }
  return question;
}

HttpResponse Api::games(const HttpRequest& request) {
  Json list;
  service_.run(read_question(request, {"game"}).client, [&](Reader& reader) {
    std::vector<std::string> names;
    if (const Database* database = reader.database_if_any()) {
      for (const GameInfo& game : database->games()) names.push_back(game.rules->name());
    }
    for (const SharedRules& game : reader.book_games()) {
      if (std::ranges::count(names, game->name()) == 0) names.push_back(game->name());
    }
    if (request.parameters.contains("game")) names = {game_parameter(request)};
    list = Json::array();
    for (const std::string& name : names) list.push(listed_game(reader, *reader.game(name)));
  });
  return {200, "application/json", Json::object().set("games", std::move(list)).line()};
}

HttpResponse Api::position(const HttpRequest& request) {
  const Question question = read_question(request, {"game", "board", "to_move", "moves"});
  const PositionText text{game_parameter(request), parameter(request, "board"),
                          parameter(request, "to_move"), parameter(request, "moves"),
                          question.dialect};
  HttpResponse response;
  service_.run(question.client, [&](Reader& reader) {
    response.body =
        question.answer_to(reader, [&](const Notes& note) { return locate(reader, text, note); })
            .line();
  });
  return response;
}

HttpResponse Api::batch(const HttpRequest& request) {
  const Question question = read_question(request, {"game"});
  RecordReader reading(LineReader::of_text(request.body, "the request"), question.dialect,
                       [](const std::string&, const Remedy&) {});
  std::vector<Record> records;
  while (std::optional<Record> record = reading.next()) {
    if (records.size() == most_positions_in_batch)
      return HttpResponse::error(
          413, fmt::format("a batch has up to {} positions", with_commas(most_positions_in_batch)));
    records.push_back(std::move(*record));
  }
  std::vector<std::string> answers;
  for (const Record& record : records) {
    Json json;
    try {
      if (seconds_since(question.client.start) > question.client.seconds)
        throw OutOfTime("the request's {:g} s were used up", question.client.seconds);
      service_.run(question.client, [&](Reader& reader) {
        json = question.answer_to(reader, [&](const Notes& note) {
          return locate(reader, record, game_parameter(request), question.dialect, note);
        });
      });
    } catch (const InputError& error) {
      json = Json::object().set("error", for_client(error));
    }
    answers.push_back(json.set("input_line", std::uint64_t{record.line}).line());
  }
  if (reading.has_seen_json_list())
    return {200, "application/json", "[" + join(answers, ",") + "]\n"};
  return {200, "application/x-ndjson", join(answers, "")};
}

}  // namespace plybase
