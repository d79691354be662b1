// What RFC 9110 and RFC 9112 ask of a server beyond the syntax, which is Beast's to check.
#pragma once

#include <boost/beast/http/fields.hpp>
#include <boost/beast/http/message.hpp>
#include <optional>

#include "web/server/http.h"

namespace plybase {

using RequestHead = boost::beast::http::request_header<>;

// The response to a request whose body must not be read.
std::optional<HttpResponse> refusal_of(const RequestHead& head);
// All but the body. Throws InputError.
HttpRequest request_of(const RequestHead& head);

}  // namespace plybase
