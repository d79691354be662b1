// The requests of one client.
#pragma once

#include <boost/asio/ip/tcp.hpp>

#include "web/server/http.h"

namespace plybase {

// Returns at once. The socket must be on a strand, and `place` is kept until it closes. With a
// refusal, that is all that the client gets.
void serve_connection(boost::asio::ip::tcp::socket socket, const HttpService& service,
                      std::shared_ptr<void> place, std::optional<HttpResponse> refusal);

}  // namespace plybase
