// An HTTP/1.1 server on Boost.Beast and Asio, with a bound on everything that a client can make it
// hold or wait for.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace plybase {

struct HttpRequest {
  std::string method;
  std::string path;
  std::map<std::string, std::string> parameters;
  // The host with any port, and the headers Origin and Sec-Fetch-Site. Each is in lower case, and
  // may be empty.
  std::string host;
  std::string origin;
  std::string fetch_site;
  std::string body;
  std::function<bool()> has_client_left;
};

struct HttpResponse {
  int status = 200;
  std::string type = "application/json";
  std::string body;
  std::map<std::string, std::string> headers;
  // If the body goes on: gives its next piece, or an empty one at its end. It may take long.
  std::function<std::string()> more;

  static HttpResponse error(int status, const std::string& cause);
};

struct HttpService {
  // It may take long, and is called on as many threads as there are requests.
  std::function<HttpResponse(HttpRequest)> respond;
  // Adds headers to every response, refusals too. There is no origin if the request was refused
  // before that could be read.
  std::function<void(const std::optional<std::string>& origin, HttpResponse&)> share;
};

class HttpServer {
 public:
  // Port 0 takes any free one. Throws SystemError.
  HttpServer(const std::string& host, int port);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  std::string url() const;
  bool is_on_loopback() const;
  [[noreturn]] void run(const HttpService& service);

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace plybase
