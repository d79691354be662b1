#include "web/server/api.h"

#include <algorithm>

#include "base/text.h"
#include "commands/commands.h"
#include "notation/rules_file.h"

namespace plybase {
namespace {

// Each route, with the command whose options it takes. A client can send one question to all.
const std::map<std::string, std::string>& routes() {
  static const std::map<std::string, std::string> all = {{"/api/batch", "batch"},
                                                         {"/api/choose", "choose"},
                                                         {"/api/games", "show"},
                                                         {"/api/position", "show"},
                                                         {"/api/read", "show"}};
  return all;
}

// How a request undoes one of the server's defaults, and how a form leaves a field empty.
bool stands_for_nothing(const std::string& name, const std::string& value) {
  if (name == "values" || name == "dialect") return value == "auto";
  if (name == "playouts") return value == "0";
  return value.empty() &&
         (name == "game" || name == "board" || name == "to_move" || name == "columns");
}

std::string as_meant(const std::string& name, const std::string& value, double most_seconds) {
  // A + that was not escaped arrives as a space, which no game's name has.
  if (name == "game" && !is_rules_text(value))
    return replace_all(std::string(trim(value)), " ", "+");
  const double seconds = name == "time" ? parse_real(trim(value)).value_or(0) : 0;
  return seconds > 0 ? fmt::format("{}", std::clamp(seconds, 0.001, most_seconds)) : value;
}

HttpResponse refusal(int status, const Error& error) {
  return HttpResponse::error(status, message_of(error, Door::http));
}

}  // namespace

Api::Api(const Request& serve, const Path& page_folder, AllowedSites sites)
    : defaults_(serve.options()), service_(serve), sites_(std::move(sites)) {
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
  return {[this](const HttpRequest& request) { return respond(request); },
          [this](const auto& origin, HttpResponse& response) { sites_.share(origin, response); }};
}

HttpResponse Api::respond(const HttpRequest& request) {
  if (auto foreign = sites_.refusal_of(request)) return *foreign;
  if (sites_.is_preflight(request)) {
    return {.status = 204,
            .headers = {{"Access-Control-Allow-Methods", "GET, HEAD, POST"},
                        {"Access-Control-Allow-Headers", "Content-Type"}}};
  }
  const bool is_batch = request.path == "/api/batch";
  if (!routes().contains(request.path) && !page_.contains(request.path))
    return HttpResponse::error(404, fmt::format("there is nothing at {}", quote(request.path)));
  if (is_batch ? request.method != "POST" : request.method != "GET" && request.method != "HEAD") {
    HttpResponse wrong = HttpResponse::error(
        405, fmt::format("{} takes {}", request.path, is_batch ? "POST" : "GET"));
    wrong.headers["Allow"] = is_batch ? "POST" : "GET, HEAD";
    return wrong;
  }
  try {
    return page_.contains(request.path) ? page_.at(request.path) : answer(request);
  } catch (const LimitError& error) {
    return refusal(422, error);
  } catch (const InputError& error) {
    return refusal(400, error);
  } catch (const Error& error) {
    return refusal(may_pass(error) ? 503 : 500, error);
  } catch (const Stopped&) {
    return HttpResponse::error(400, "the client closed its side of the connection");
  }
}

HttpResponse Api::answer(const HttpRequest& request) {
  const auto visit =
      std::make_shared<Visit>(service_, options_of(request), request.has_client_left);
  if (request.path == "/api/batch") return batch_response(visit, request.body);
  Request& quick = visit->quick();
  if (request.path == "/api/games") return {.body = stored_games_json(quick).line()};
  const Located position = quick.position();
  if (request.path == "/api/read") return {.body = quick.with_notes(line_json(position)).line()};
  const Json found = visit->in_time(position, [&](Request& one) {
    const Located own = one.adopt(position);
    return one.with_notes(request.path == "/api/choose"
                              ? move_json(*own.game, choose(one, own), one.dialect())
                              : answer_json(*own.game, show(one, own), one.dialect()));
  });
  return {.body = found.line()};
}

Options Api::options_of(const HttpRequest& request) const {
  Options options(routes().at(request.path), Door::http);
  options.inherit(defaults_);
  for (const auto& [name, value] : request.parameters) {
    if (stands_for_nothing(name, value)) options.unset(name);
    if (stands_for_nothing(name, value) && name == "dialect") options.unset("count-from");
  }
  for (const auto& [name, value] : request.parameters) {
    if (stands_for_nothing(name, value)) continue;
    options.set(name, as_meant(name, value, defaults_.real("time").value()));
  }
  return options;
}

}  // namespace plybase
