// The requests of one client.
#pragma once

#include <boost/asio/ip/tcp.hpp>

#include "web/server/http.h"

namespace plybase {

// Both return at once. The socket must be on a strand, and `place` is kept until it closes.
void serve_connection(boost::asio::ip::tcp::socket socket, const HttpService& service,
                      std::shared_ptr<void> place);
void refuse_connection(boost::asio::ip::tcp::socket socket, const HttpService& service,
                       HttpResponse refusal, std::shared_ptr<void> place);

}  // namespace plybase
