#include "web/server/request_head.h"

#include <boost/algorithm/hex.hpp>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/range/iterator_range_core.hpp>

#include "base/errors.h"
#include "base/text.h"

namespace plybase {
namespace {

using Field = boost::beast::http::field;

std::string lower_case(boost::beast::string_view text) {
  return boost::to_lower_copy(std::string(text), std::locale::classic());
}

// The items of a header that is a list, which may come in several lines.
std::vector<std::string> items_of(const RequestHead& head, Field name) {
  std::string all;
  for (const auto& line : boost::make_iterator_range(head.equal_range(name)))
    all += lower_case(line.value()) + ',';
  return words_of(all, " \t,");
}

bool is_host(const std::string& text) {
  return text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-._~%!$&'()*+,;=:[]") ==
         std::string::npos;
}

std::string percent_decoded(std::string_view text) {
  const std::vector<std::string> parts = split(replace_all(std::string(text), "+", " "), '%');
  std::string decoded = parts[0];
  try {
    for (std::size_t i = 1; i < parts.size(); ++i)
      decoded += boost::algorithm::unhex((parts[i] + "  ").substr(0, 2)) + parts[i].substr(2);
  } catch (const std::exception&) {
    throw InputError("the address has a % that two hexadecimal digits do not follow");
  }
  return decoded;
}

// A target of the form http://host/path overrides the header Host (RFC 9112, 3.2.2).
std::string take_authority(std::string target, std::string& host) {
  const std::string start = lower_case(target.substr(0, 8));
  if (!start.starts_with("http://") && start != "https://") return target;
  target.erase(0, target.find("//") + 2);
  const std::size_t end = std::min(target.find_first_of("/?"), target.size());
  host = lower_case(target.substr(0, end));
  if (host.empty() || !is_host(host)) throw InputError("{} is not a host", quote(host));
  return (target[end] == '/' ? "" : "/") + target.substr(end);
}

}  // namespace

std::optional<HttpResponse> refusal_of(const RequestHead& head) {
  const std::size_t hosts = head.count(Field::host);
  if (hosts > 1 || (hosts == 0 && head.version() >= 11) || !is_host(lower_case(head[Field::host])))
    return HttpResponse::error(400, "a request needs one header Host, with a host's name");
  // Unless the last coding is chunked, nothing tells where the body ends (RFC 9112, 6.1 and 6.3).
  if (head.count(Field::transfer_encoding) != 0) {
    const std::vector<std::string> codings = items_of(head, Field::transfer_encoding);
    if (codings.empty() || codings.back() != "chunked" || head.version() < 11 ||
        head.count(Field::content_length) != 0) {
      return HttpResponse::error(
          400, "Transfer-Encoding must end with chunked, in HTTP/1.1 and with no Content-Length");
    }
    if (codings.size() > 1) return HttpResponse::error(501, "the only transfer coding is chunked");
  }
  for (const std::string& coding : items_of(head, Field::content_encoding)) {
    if (coding == "identity") continue;
    HttpResponse refusal = HttpResponse::error(
        415,
        fmt::format("a body cannot be read in the coding {}; send it as it is", quote(coding)));
    refusal.headers["Accept-Encoding"] = "identity";
    return refusal;
  }
  return std::nullopt;
}

HttpRequest request_of(const RequestHead& head) {
  HttpRequest request{std::string(head.method_string())};
  request.host = lower_case(head[Field::host]);
  request.origin = lower_case(head[Field::origin]);
  request.fetch_site = lower_case(head["Sec-Fetch-Site"]);
  const std::string target = take_authority(std::string(head.target()), request.host);
  const std::size_t query = std::min(target.find('?'), target.size());
  request.path = target.substr(0, query);
  for (const std::string& pair : words_of(target.substr(std::min(query + 1, target.size())), "&")) {
    const std::size_t equals = std::min(pair.find('='), pair.size());
    const std::string name = percent_decoded(pair.substr(0, equals));
    if (!request.parameters
             .emplace(name, percent_decoded(pair.substr(std::min(equals + 1, pair.size()))))
             .second)
      throw InputError("the parameter {} is given twice", quote(name));
  }
  return request;
}

}  // namespace plybase
