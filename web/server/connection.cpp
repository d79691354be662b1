#include "web/server/connection.h"

#include <fmt/chrono.h>
#include <poll.h>

#include <boost/asio/dispatch.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include "base/errors.h"
#include "base/json.h"
#include "base/memory_budget.h"
#include "base/text.h"
#include "web/server/request_head.h"

namespace plybase {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using Socket = asio::ip::tcp::socket;
using Clock = std::chrono::steady_clock;

constexpr std::size_t most_header_bytes = 32 << 10;
constexpr std::size_t most_body_bytes = 1 << 20;
// A trailer must fit whole. Beast throws at a field of 64 KiB, and so must never see one.
constexpr std::size_t most_buffered_bytes = 48 << 10;
constexpr std::size_t bytes_per_read = 4 << 10;
// Each of these has so long: the wait for a request, the request, and the response.
constexpr auto time_per_step = std::chrono::seconds(15);
constexpr auto time_to_linger = std::chrono::seconds(2);
constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";

// Each step starts the next. The connection ends when none does.
class Dialogue final : public std::enable_shared_from_this<Dialogue> {
 public:
  Dialogue(Socket socket, const HttpService& service, std::shared_ptr<void> place)
      : place_(std::move(place)), socket_(std::move(socket)), service_(service) {}

  void start(std::optional<HttpResponse> refusal) {
    asio::dispatch(socket_.get_executor(),
                   [self = shared_from_this(), refusal = std::move(refusal)] {
                     refusal ? self->respond(*refusal, false) : self->await_request();
                   });
  }

 private:
  // One type for all steps, so that each of Beast's operations is compiled once.
  auto then(void (Dialogue::*step)(error_code, std::size_t)) {
    return boost::beast::bind_front_handler(step, shared_from_this());
  }

  // The timer is set again only when it goes off, which spares most requests from touching it.
  void allow(Clock::duration time) {
    deadline_ = Clock::now() + time;
    if (deadline_ < timer_.expiry()) watch();
  }

  void watch() {
    timer_.expires_at(deadline_);
    timer_.async_wait([weak = weak_from_this()](error_code cancelled) {
      if (const auto self = weak.lock(); self && !cancelled) self->on_timer();
    });
  }

  // The end of its input makes a read fail, and leaves the way open for the response.
  void on_timer() {
    error_code ignored;
    if (Clock::now() >= deadline_) {
      if (std::exchange(is_late_, true)) return void(socket_.close(ignored));
      socket_.shutdown(Socket::shutdown_receive, ignored);
      deadline_ = Clock::now() + time_to_linger;
    }
    watch();
  }

  void await_request() {
    allow(time_per_step);
    on_first_bytes({}, 0);
  }

  // Empty lines before a request are passed over (RFC 9112, 2.2).
  void on_first_bytes(error_code error, std::size_t bytes) {
    if (error) return;
    buffer_.commit(bytes);
    const std::string_view text(static_cast<const char*>(buffer_.data().data()), buffer_.size());
    buffer_.consume(text.find_first_not_of("\r\n"));
    if (buffer_.size() == 0) {
      return socket_.async_read_some(buffer_.prepare(bytes_per_read),
                                     then(&Dialogue::on_first_bytes));
    }
    allow(time_per_step);
    parser_.emplace();
    parser_->header_limit(most_header_bytes);
    parser_->body_limit(most_body_bytes);
    http::async_read_header(socket_, buffer_, *parser_, then(&Dialogue::on_head));
  }

  void on_head(error_code error, std::size_t /*bytes*/) {
    if (error) return refuse_unreadable(error);
    const RequestHead& head = parser_->get();
    if (const auto refusal = refusal_of(head)) return respond(*refusal, false);
    try {
      // Before the body, whose trailer could add headers.
      request_ = request_of(head);
    } catch (const InputError& fault) {
      return respond(HttpResponse::error(400, fault.what()), parser_->is_done());
    }
    if (parser_->is_done()) return on_body({}, 0);
    // The body is copied as it is read and decoded, and its answers need a piece or two.
    if (!claim_.try_resize(4 * parser_->content_length().value_or(most_body_bytes) + (256 << 10)))
      return respond(HttpResponse::error(503, "the server has no memory left for this body"),
                     false);
    if (head.version() < 11 || !boost::beast::iequals(head[http::field::expect], "100-continue"))
      return read_body({}, 0);
    asio::async_write(socket_, asio::buffer(go_on), then(&Dialogue::read_body));
  }

  void read_body(error_code error, std::size_t /*bytes*/) {
    if (!error) http::async_read(socket_, buffer_, *parser_, then(&Dialogue::on_body));
  }

  void on_body(error_code error, std::size_t /*bytes*/) {
    if (error) return refuse_unreadable(error);
    request_.body = std::move(parser_->get().body());
    // Asio cannot tell of the peer's end without reading what the peer has sent ahead.
    request_.has_client_left = [descriptor = socket_.native_handle()] {
      pollfd watched{descriptor, POLLRDHUP, 0};
      return poll(&watched, 1, 0) > 0;
    };
    respond(service_.respond(std::exchange(request_, {})), true);
  }

  void refuse_unreadable(error_code error) {
    const auto refuse = [&](int status, const std::string& cause) {
      respond(HttpResponse::error(status, cause), false);
    };
    if (is_late_) return refuse(408, "the request did not arrive within 15 s");
    if (error == http::error::header_limit)
      return refuse(431, "the address and the headers are longer than the limit of 32 KiB");
    if (error == http::error::buffer_overflow)
      return refuse(431, "a chunk's size line or the trailer is longer than the limit of 48 KiB");
    if (error == http::error::body_limit)
      return refuse(413, "the request is larger than the limit of 1 MiB");
    refuse(400, "this is not an HTTP request: " + error.message());
  }

  std::optional<std::string> origin() const {
    const std::string given =
        parser_ ? fold(printable(std::string(parser_->get()[http::field::origin]))) : "";
    return !given.empty() || (parser_ && parser_->is_header_done()) ? std::optional(given)
                                                                    : std::nullopt;
  }

  void respond(HttpResponse response, bool may_go_on) {
    service_.share(origin(), response);
    more_ = std::move(response.more);
    // In HTTP/1.0 only the end of the connection can end a body of unknown length.
    const bool is_chunked = more_ && parser_->get().version() >= 11;
    keeps_alive_ = may_go_on && !is_late_ && parser_->keep_alive() && (is_chunked || !more_);
    response_.result(response.status);
    response_.set(http::field::date,
                  fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr))));
    if (response.status != 204) response_.set(http::field::content_type, response.type);
    if (response.status != 204 && !more_) response_.content_length(response.body.size());
    if (is_chunked) response_.chunked(true);
    response_.set(http::field::connection, keeps_alive_ ? "keep-alive" : "close");
    response_.set(http::field::cache_control, "no-cache");
    response_.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : response.headers) response_.set(name, value);
    serializer_.emplace(response_);
    if (parser_ && parser_->get().method() == http::verb::head) response.body.clear();
    send(std::move(response.body));
  }

  void send(std::string piece) {
    piece_ = std::move(piece);
    response_.body() = {piece_.empty() ? nullptr : piece_.data(), piece_.size(),
                        more_ && !piece_.empty()};
    allow(time_per_step);
    http::async_write(socket_, serializer_.value(), then(&Dialogue::on_sent));
  }

  void on_sent(error_code error, std::size_t /*bytes*/) {
    if (error == http::error::need_buffer) return send(more_());
    serializer_.reset();
    response_ = {};
    more_ = nullptr;
    std::string().swap(piece_);
    claim_.resize(0);
    if (error) return;
    if (keeps_alive_) return await_request();
    socket_.shutdown(Socket::shutdown_send, error);
    is_late_ = true;
    allow(time_to_linger);
    buffer_.clear();
    linger(error, 0);
  }

  // Closing with bytes unread would reset the connection, and the client might lose the response.
  void linger(error_code error, std::size_t /*bytes*/) {
    if (!error) socket_.async_read_some(buffer_.prepare(bytes_per_read), then(&Dialogue::linger));
  }

  std::shared_ptr<void> place_;
  Socket socket_;
  const HttpService& service_;
  asio::steady_timer timer_{socket_.get_executor(), Clock::time_point::max()};
  Clock::time_point deadline_;
  bool is_late_ = false;
  bool keeps_alive_ = false;
  boost::beast::flat_buffer buffer_{most_buffered_bytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  HttpRequest request_;
  http::response<http::buffer_body> response_;
  std::optional<http::response_serializer<http::buffer_body>> serializer_;
  std::function<std::string()> more_;
  std::string piece_;
  MemoryClaim claim_;
};

}  // namespace

HttpResponse HttpResponse::error(int status, const std::string& cause) {
  return {status, "application/json", Json::object().set("error", printable(cause)).line()};
}

void serve_connection(Socket socket, const HttpService& service, std::shared_ptr<void> place,
                      std::optional<HttpResponse> refusal) {
  std::make_shared<Dialogue>(std::move(socket), service, std::move(place))
      ->start(std::move(refusal));
}

}  // namespace plybase
