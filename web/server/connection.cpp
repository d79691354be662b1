#include "web/server/connection.h"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <charconv>
#include <chrono>

#include "base/errors.h"
#include "base/json.h"
#include "base/text.h"

namespace plybase {
namespace {

namespace http = boost::beast::http;
using Clock = std::chrono::steady_clock;
using Parser = http::request_parser<http::string_body>;

constexpr std::size_t most_header_bytes = 32 << 10;
constexpr std::size_t most_body_bytes = 1 << 20;
// For a whole request to come, idle time before it included, and for a whole response to go.
constexpr auto patience = std::chrono::seconds(15);

struct ConnectionEnded : std::exception {};

class Socket {
 public:
  explicit Socket(int descriptor) : descriptor_(descriptor) {}

  void receive(std::string& bytes, Clock::time_point deadline) const {
    std::array<char, 1 << 14> buffer;
    ssize_t size = 0;
    do {
      wait_for(POLLIN, deadline);
      size = recv(descriptor_, buffer.data(), buffer.size(), 0);
    } while (size < 0 && (errno == EAGAIN || errno == EINTR));
    if (size <= 0) throw ConnectionEnded();
    bytes.append(buffer.data(), size);
  }

  void send_all(std::string_view bytes, Clock::time_point deadline) const {
    while (true) {
      const ssize_t size = send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
      if (size < 0 && errno != EAGAIN && errno != EINTR) throw ConnectionEnded();
      bytes.remove_prefix(std::max<ssize_t>(size, 0));
      if (bytes.empty()) return;
      wait_for(POLLOUT, deadline);
    }
  }

  // Closing with bytes unread would reset the connection, and the client might lose the response.
  void drain() const {
    shutdown(descriptor_, SHUT_WR);
    const auto deadline = Clock::now() + std::chrono::seconds(2);
    for (std::string unread;; unread.clear()) receive(unread, deadline);
  }

  bool has_peer_left() const {
    pollfd watched{descriptor_, POLLRDHUP, 0};
    return poll(&watched, 1, 0) > 0;
  }

 private:
  void wait_for(short event, Clock::time_point deadline) const {
    pollfd watched{descriptor_, event, 0};
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    if (left <= 0 || poll(&watched, 1, static_cast<int>(left)) == 0) throw ConnectionEnded();
  }

  int descriptor_;
};

std::string bytes_of_response(const HttpResponse& response, bool keeps_alive, bool has_body) {
  const auto reason = http::obsolete_reason(http::int_to_status(response.status));
  return fmt::format(
      "HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\nConnection: "
      "{}\r\n{}Cache-Control: no-cache\r\n"
      "X-Content-Type-Options: nosniff\r\n\r\n{}",
      response.status, std::string_view(reason.data(), reason.size()), response.type,
      response.body.size(), keeps_alive ? "keep-alive" : "close",
      response.allowed.empty() ? "" : "Allow: " + response.allowed + "\r\n",
      has_body ? std::string_view(response.body) : "");
}

// Returns the response to a request that cannot be read. `bytes` keeps what follows the request.
std::optional<HttpResponse> read_request(const Socket& socket, std::string& bytes, Parser& parser) {
  const auto deadline = Clock::now() + patience;
  parser.header_limit(most_header_bytes);
  parser.body_limit(most_body_bytes);
  for (bool needs_more = bytes.empty(); !parser.is_done();) {
    if (needs_more) socket.receive(bytes, deadline);
    const bool had_header = parser.is_header_done();
    boost::beast::error_code error;
    bytes.erase(0, parser.put(boost::asio::buffer(bytes), error));
    needs_more = bytes.empty() || error == http::error::need_more;
    if (error == http::error::body_limit || bytes.size() > most_body_bytes)
      return HttpResponse::error(413, "the request is larger than the limit of 1 MiB");
    if (error == http::error::header_limit)
      return HttpResponse::error(431,
                                 "the address and the headers are longer than the limit of 32 KiB");
    if (error && error != http::error::need_more)
      return HttpResponse::error(400, "this is not an HTTP request: " + error.message());
    if (!had_header && parser.is_header_done() &&
        boost::beast::iequals(parser.get()[http::field::expect], "100-continue"))
      socket.send_all("HTTP/1.1 100 Continue\r\n\r\n", deadline);
  }
  return std::nullopt;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = text[at] == '+' ? ' ' : text[at];
    if (text[at] == '%') {
      const std::string_view digits = text.substr(at + 1, 2);
      if (std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr !=
          digits.data() + 2)
        throw InputError("the address has a % that two hexadecimal digits do not follow");
      at += 2;
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

HttpRequest request_of(http::request<http::string_body>& message, const Socket& socket) {
  const auto text = [](boost::beast::string_view view) {
    return std::string(view.data(), view.size());
  };
  const std::string target = text(message.target());
  const std::size_t query = std::min(target.find('?'), target.size());
  HttpRequest request{text(message.method_string()),
                      target.substr(0, query),
                      {},
                      text(message[http::field::host]),
                      text(message[http::field::origin]),
                      text(message["Sec-Fetch-Site"]),
                      std::move(message.body()),
                      [&socket] { return socket.has_peer_left(); }};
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

HttpResponse response_to(Parser& parser, const Socket& socket, const HttpServer::Handler& handler) {
  try {
    return handler(request_of(parser.get(), socket));
  } catch (const InputError& error) {
    return HttpResponse::error(400, error.what());
  } catch (const std::exception& error) {
    return HttpResponse::error(500, error.what());
  }
}

}  // namespace

HttpResponse HttpResponse::error(int status, const std::string& cause) {
  return {status, "application/json", Json::object().set("error", printable(cause)).line()};
}

void serve_connection(int socket, const HttpServer::Handler& handler) {
  const Socket client(socket);
  try {
    std::string bytes;
    for (bool keeps_alive = true; keeps_alive;) {
      Parser parser;
      const std::optional<HttpResponse> refusal = read_request(client, bytes, parser);
      keeps_alive = !refusal && parser.keep_alive();
      const bool has_body = parser.get().method() != http::verb::head;
      const std::string response = bytes_of_response(
          refusal ? *refusal : response_to(parser, client, handler), keeps_alive, has_body);
      client.send_all(response, Clock::now() + patience);
      if (refusal) client.drain();
    }
  } catch (const std::exception&) {
    // The client has left or is too slow, or memory has run out. No one is there to tell.
  }
}

void refuse_connection(int socket) {
  try {
    Socket(socket).send_all(
        bytes_of_response(HttpResponse::error(503, "the server has too many connections"), false,
                          true),
        Clock::now());
  } catch (const std::exception&) {
    // It would not even take that.
  }
}

}  // namespace plybase
