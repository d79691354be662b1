// The requests of one client.
#pragma once

#include "web/server/http.h"

namespace plybase {

// Both leave the socket open, and throw nothing.
void serve_connection(int socket, const HttpServer::Handler& handler);
void refuse_connection(int socket);

}  // namespace plybase
