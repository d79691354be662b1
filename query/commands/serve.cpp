#include "query/commands/command.h"
#include "terminal/console.h"
#include "web/server/api.h"

namespace plybase {
namespace {

int run_serve(const Arguments& arguments, Context& context) {
  context.refuse_positional();
  const ServiceSetting service{
      context.reader().file(), arguments.has("db") ? Path() : shipped_folder(),
      context.effort().resources, arguments.integer("solves", 1, 256).value_or(2)};
  // A file that is missing or damaged is refused now.
  Reader(service.file).database();

  HttpServer server(arguments.text("host").value_or("127.0.0.1"),
                    arguments.integer("port", 0, 65535).value_or(8000));
  Api api(service,
          {context.effort().values, context.scope(), context.dialect(),
           RequestClock::current().allowed_seconds()},
          shipped_folder() / "explorer",
          {server.is_on_loopback(), arguments.text("allow-host").value_or(""),
           arguments.text("allow-origin").value_or("")});
  if (!server.is_on_loopback())
    context.note("anyone who can reach this address can use the server, with no password");
  print(fmt::format("The explorer is at {} and Ctrl-C stops it.\n", server.url()));
  flush_output();
  server.run(api.service());
}

}  // namespace

Command serve_command() {
  return {"serve",
          "the explorer in a browser, and lookups over HTTP",
          {"plybase serve [OPTION...]",
           "Serves the explorer at /, and answers GET /api/games, GET /api/position and POST "
           "/api/batch.",
           {{"port", "N", "default: 8000; 0 takes any free one"},
            {"host", "ADDRESS", "default: 127.0.0.1, for this computer alone"},
            {"allow-host", "NAMES", "also answer under these names, such as a proxy's"},
            {"allow-origin", "ORIGINS", "let these sites' pages use the API, as in https://a.org"},
            {"solves", "N", "how many positions may be solved at once (default 2)"},
            {"time", "SECONDS", "the most to spend on one request (default 60)"},
            values_option,
            no_moves_option,
            playouts_option,
            seed_option,
            dialect_option,
            {"threads", "N", "for each solve (default: all cores)"},
            memory_option,
            db_option},
           {"plybase serve", "plybase serve --db games.sqlite --port 9000"}},
          run_serve};
}

}  // namespace plybase
