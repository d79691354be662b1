#include "builder/programs/command_line.h"
#include "terminal/console.h"

int main(int argc, char** argv) {
  using namespace plybase;
  return run_program("plybase-build", argc, argv, [](const std::vector<std::string>& words) {
    say_when_stopped("\nplybase-build: stopped; the same command goes on from its checkpoints\n");
    Cluster alone;
    run_builder("plybase-build", words, alone);
    return 0;
  });
}
