// The server's socket, and the threads that serve its connections.
#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <thread>

#include "base/errors.h"
#include "base/text.h"
#include "web/server/connection.h"

namespace plybase {

using Tcp = boost::asio::ip::tcp;

class HttpServer::Listener {
 public:
  Listener(const std::string& host, int port)
      : acceptor_(context_,
                  *Tcp::resolver(context_).resolve(host, std::to_string(port), {}).begin()) {}

  Tcp::endpoint address() const { return acceptor_.local_endpoint(); }

  [[noreturn]] void run(const HttpService& service) {
    service_ = {
        [this, &service](HttpRequest request) { return handle(service, std::move(request)); },
        service.share};
    accept();
    work();
  }

 private:
  static constexpr int most_connections = 256;

  [[noreturn]] void work() {
    while (true) {
      try {
        context_.run();
      } catch (const std::exception&) {
        // That connection has ended, and the others go on.
      }
    }
  }

  // A handler keeps its thread, so the last idle one first starts another for all else.
  std::shared_ptr<void> keep_thread() {
    if (--idle_threads_ <= 0) {
      try {
        std::thread([this] { work(); }).detach();
        ++idle_threads_;
      } catch (const std::system_error&) {
        // Then others wait for this request.
      }
    }
    return {nullptr, [this](void*) { ++idle_threads_; }};
  }

  HttpResponse handle(const HttpService& service, HttpRequest request) try {
    const std::shared_ptr<void> busy = keep_thread();
    HttpResponse response = service.respond(std::move(request));
    if (!response.more) return response;
    response.more = [this, more = std::move(response.more)] {
      const std::shared_ptr<void> busy_again = keep_thread();
      return more();
    };
    return response;
  } catch (const std::exception& error) {
    return HttpResponse::error(500, error.what());
  }

  static std::shared_ptr<void> place_among(std::atomic<int>& count) {
    ++count;
    return {nullptr, [&count](void*) { --count; }};
  }

  void accept() {
    if (refused_ >= most_connections) return accept_later();
    const Tcp::socket::executor_type strand = boost::asio::make_strand(context_);
    acceptor_.async_accept(strand, [this](boost::system::error_code error, Tcp::socket socket) {
      // Descriptors may have run out, until a connection ends.
      if (error) return accept_later();
      std::optional<HttpResponse> refusal;
      if (served_ >= most_connections)
        refusal = HttpResponse::error(503, "the server has too many connections");
      std::shared_ptr<void> place = place_among(refusal ? refused_ : served_);
      accept();
      socket.set_option(Tcp::no_delay(true), error);
      serve_connection(std::move(socket), service_, std::move(place), std::move(refusal));
    });
  }

  void accept_later() {
    const auto pause =
        std::make_shared<boost::asio::steady_timer>(context_, std::chrono::milliseconds(10));
    pause->async_wait([this, pause](boost::system::error_code /*cancelled*/) { accept(); });
  }

  boost::asio::io_context context_;
  Tcp::acceptor acceptor_;
  HttpService service_;
  std::atomic<int> idle_threads_ = 1;
  std::atomic<int> served_ = 0;
  std::atomic<int> refused_ = 0;
};

HttpServer::HttpServer(const std::string& host, int port) try
    : listener_(std::make_unique<Listener>(host, port)) {
} catch (const boost::system::system_error& error) {
  throw SystemError(Remedy{"`host` and `port` pick another address"},
                    "cannot listen on {} port {}: {}", quote(host), port, error.code().message());
}

HttpServer::~HttpServer() = default;

std::string HttpServer::url() const {
  const Tcp::endpoint at = listener_->address();
  const std::string numbers = at.address().to_string();
  return fmt::format("http://{}:{}/", at.address().is_v6() ? "[" + numbers + "]" : numbers,
                     at.port());
}

bool HttpServer::is_on_loopback() const {
  return listener_->address().address().is_loopback();
}

void HttpServer::run(const HttpService& service) {
  listener_->run(service);
}

}  // namespace plybase
