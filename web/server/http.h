// A small HTTP/1.1 server on Boost.Beast's parser, with a thread for each connection and a bound on
// everything that a client can make it hold or wait for.
#pragma once

#include <functional>
#include <map>
#include <string>

namespace plybase {

struct HttpRequest {
  std::string method;
  std::string path;
  std::map<std::string, std::string> parameters;
  // The headers Host, Origin and Sec-Fetch-Site. Each may be empty.
  std::string host;
  std::string origin;
  std::string fetch_site;
  std::string body;
  // Cheap enough to ask often.
  std::function<bool()> has_client_left;
};

struct HttpResponse {
  int status = 200;
  std::string type = "application/json";
  std::string body;
  // For the status 405.
  std::string allowed;

  static HttpResponse error(int status, const std::string& cause);
};

class HttpServer {
 public:
  using Handler = std::function<HttpResponse(const HttpRequest&)>;

  // Port 0 takes any free one. Throws SystemError.
  HttpServer(const std::string& host, int port);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  const std::string& url() const { return url_; }
  bool is_on_loopback() const { return is_on_loopback_; }
  [[noreturn]] void run(const Handler& handler) const;

 private:
  int socket_ = -1;
  std::string url_;
  bool is_on_loopback_ = false;
};

}  // namespace plybase
