// The server's socket, and a thread for each connection.
#include <netdb.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstring>
#include <memory>
#include <thread>

#include "base/errors.h"
#include "base/text.h"
#include "web/server/connection.h"

namespace plybase {

HttpServer::HttpServer(const std::string& host, int port) {
  const auto failure = [&](const char* cause) {
    return SystemError(Remedy{"`host` and `port` pick another address"},
                       "cannot listen on {} port {}: {}", quote(host), port, cause);
  };
  addrinfo wanted{};
  wanted.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int result = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &found);
      result != 0)
    throw failure(gai_strerror(result));
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> address(found, freeaddrinfo);
  socket_ = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const int yes = 1;
  if (socket_ < 0 || setsockopt(socket_, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
      setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes) != 0 ||
      bind(socket_, address->ai_addr, address->ai_addrlen) != 0 ||
      listen(socket_, SOMAXCONN) != 0 ||
      getsockname(socket_, address->ai_addr, &address->ai_addrlen) != 0) {
    const char* cause = std::strerror(errno);
    close(socket_);
    throw failure(cause);
  }
  std::array<char, NI_MAXHOST> name{};
  std::array<char, NI_MAXSERV> service{};
  getnameinfo(address->ai_addr, address->ai_addrlen, name.data(), name.size(), service.data(),
              service.size(), NI_NUMERICHOST | NI_NUMERICSERV);
  const std::string numbers = name.data();
  is_on_loopback_ = numbers.starts_with("127.") || numbers == "::1";
  url_ =
      fmt::format("http://{}:{}/", address->ai_family == AF_INET6 ? "[" + numbers + "]" : numbers,
                  service.data());
}

HttpServer::~HttpServer() {
  close(socket_);
}

void HttpServer::run(const Handler& handler) const {
  constexpr int most_connections = 256;
  static std::atomic<int> connections = 0;
  while (true) {
    const int client = accept4(socket_, nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (client < 0) {
      // Descriptors may have run out, until a connection ends.
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      continue;
    }
    try {
      if (++connections > most_connections) throw SystemError("too many connections");
      std::thread([client, &handler] {
        serve_connection(client, handler);
        close(client);
        --connections;
      }).detach();
    } catch (const std::exception&) {
      refuse_connection(client);
      close(client);
      --connections;
    }
  }
}

}  // namespace plybase
