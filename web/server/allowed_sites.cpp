#include "web/server/allowed_sites.h"

#include "base/errors.h"
#include "base/text.h"

namespace plybase {
namespace {

std::string without_port(const std::string& host) {
  return host.starts_with('[') ? split(host, ']')[0] + "]" : split(host, ':')[0];
}

// Of "https://example.org:8443", all after the slashes.
std::string host_of_origin(const std::string& origin) {
  const std::size_t slashes = origin.find("://");
  return slashes == std::string::npos ? "" : origin.substr(slashes + 3);
}

bool is_local(const std::string& name) {
  return name.empty() || name == "localhost" || name == "[::1]" ||
         (name.starts_with("127.") && name.find_first_not_of("0123456789.") == std::string::npos);
}

// As a browser writes it.
std::string plain_origin(std::string origin) {
  if (origin.ends_with('/')) origin.pop_back();
  const std::string host = host_of_origin(origin);
  if (host.empty() || host.find_first_of("/*?#@") != std::string::npos)
    throw InputError("{} is not an origin, such as https://example.org", quote(origin));
  const bool has_usual_port = (origin.starts_with("http://") && origin.ends_with(":80")) ||
                              (origin.starts_with("https://") && origin.ends_with(":443"));
  return has_usual_port ? origin.substr(0, origin.rfind(':')) : origin;
}

}  // namespace

AllowedSites::AllowedSites(bool is_on_loopback, const std::string& hosts,
                           const std::string& origins)
    : takes_any_host_(!is_on_loopback && hosts.empty()) {
  for (const std::string& host : words_of(fold(hosts), " ,")) {
    if (host.find_first_of("/*?#@") != std::string::npos || without_port(host).empty())
      throw InputError("{} is not a host's name, such as example.org", quote(host));
    hosts_.insert(without_port(host));
  }
  for (const std::string& origin : words_of(fold(origins), " ,"))
    origins_.insert(plain_origin(origin));
}

std::optional<HttpResponse> AllowedSites::refusal_of(const HttpRequest& request) const {
  const std::string name = without_port(request.host);
  if (!takes_any_host_ && !is_local(name) && !hosts_.contains(name)) {
    return HttpResponse::error(
        403, fmt::format("this server does not answer as {}; --allow-host names other hosts than "
                         "localhost",
                         quote(request.host)));
  }
  if (!request.path.starts_with("/api/") || origins_.contains(request.origin)) return std::nullopt;
  // A proxy may pass on another Host than the browser sent, or drop its port.
  const std::string page_host = host_of_origin(request.origin);
  const bool is_own_page = request.origin.empty() ||
                           (!page_host.empty() && page_host == request.host) ||
                           hosts_.contains(without_port(page_host));
  if (is_own_page && request.fetch_site != "cross-site") return std::nullopt;
  return HttpResponse::error(
      403, "another site's page may not use this server, unless --allow-origin names it");
}

void AllowedSites::share(const std::optional<std::string>& origin, HttpResponse& response) const {
  if (origins_.empty()) return;
  response.headers["Vary"] = "Origin";
  if (origin && !origins_.contains(*origin)) return;
  // A refusal that comes before the origin is known holds nothing but a limit.
  response.headers["Access-Control-Allow-Origin"] =
      origin.value_or(origins_.size() == 1 ? *origins_.begin() : "*");
}

}  // namespace plybase
