// Shapes and text for a picture, which Cairo turns into PNG, SVG or PDF.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/files.h"

namespace plybase {

struct Colour {
  double red = 0;
  double green = 0;
  double blue = 0;
  double alpha = 1;

  constexpr Colour faded(double opacity) const { return {red, green, blue, alpha * opacity}; }
};

namespace colours {
constexpr Colour white{1, 1, 1};
constexpr Colour ink{0.13, 0.14, 0.16};
constexpr Colour grey{0.42, 0.44, 0.47};
constexpr Colour pale{0.80, 0.81, 0.83};
constexpr Colour red{0.90, 0.16, 0.14};
constexpr Colour blue{0.13, 0.42, 0.92};
}  // namespace colours

struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  Point centre() const { return {x + width / 2, y + height / 2}; }
  Box grown(double margin) const {
    return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
  }
};

struct TextStyle {
  enum class Align { left, centre, right };

  double size = 14;
  Colour colour = colours::ink;
  bool is_bold = false;
  Align align = Align::centre;
  // Longer text is set smaller, so that no font can make it spill.
  double max_width = 1e9;
  bool is_monospace = false;
};

class Canvas {
 public:
  // `context` is a cairo_t.
  explicit Canvas(void* context) : context_(context) {}

  void fill(const Box& box, Colour colour, double corner_radius = 0) const;
  void outline(const Box& box, Colour colour, double line_width) const;
  void line(Point from, Point to, Colour colour, double line_width, bool is_dashed = false) const;
  void polygon(const std::vector<Point>& corners, Colour colour) const;
  void disc(Point centre, double radius, Colour colour) const;
  void ring(Point centre, double radius, Colour colour, double line_width) const;
  // Solid out to `core` times the radius, and clear at the rim.
  void glow(Point centre, double radius, double core, Colour colour) const;
  // Centred on `at.y`.
  void text(Point at, const std::string& words, const TextStyle& style) const;

 private:
  void use(Colour colour) const;
  void stroke(Colour colour, double line_width) const;

  void* context_;
};

struct Picture {
  double width = 0;
  double height = 0;
  std::function<void(const Canvas&)> draw;
  // A PDF has these pages before that one.
  std::vector<std::function<void(const Canvas&)>> earlier_pages;
};

// Throws unless the name ends in .png, .svg or .pdf, and a picture can be saved under it.
void check_picture_name(const Path& path);
void save_picture(const Picture& picture, const Path& path);

}  // namespace plybase
