// Reading a graph file. docs/own-games.md has its form.
#pragma once

#include "base/files.h"
#include "base/progress.h"
#include "builder/graph/listed_graph.h"
#include "notation/stream/line_reader.h"

namespace plybase {

// All of it throws InputError or SystemError.
class GraphFile {
 public:
  // Of a path, or - for standard input. It reads the first line.
  explicit GraphFile(const std::string& path);

  const std::string& name() const { return name_; }
  // The claim grows to what solving the game will need.
  ListedGraph read(MemoryClaim& claim, Progress& progress);

 private:
  // Nothing at the end. It passes over blank ones.
  std::optional<Line> next_line();
  std::string place(std::size_t line) const;

  std::optional<File> file_;
  std::string label_;
  LineReader lines_;
  std::string name_;
  std::string description_;
};

}  // namespace plybase
