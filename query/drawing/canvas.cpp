#include "query/drawing/canvas.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <cairo.h>
#include <dlfcn.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/errors.h"
#include "base/text.h"
#include "commands/files/output_file.h"

namespace plybase {
namespace {

// Cairo brings some twenty libraries with it, and loading them takes longer than a whole lookup. So
// it is loaded when the first picture is drawn.
void* cairo_symbol(const char* name) {
  static void* const library = dlopen("libcairo.so.2", RTLD_LAZY);
  void* symbol = library == nullptr ? nullptr : dlsym(library, name);
  if (symbol == nullptr) throw SystemError("pictures need the Cairo library; install libcairo2");
  return symbol;
}

// CAIRO(fill)(context) calls cairo_fill, with the types of Cairo's own header.
#define CAIRO(name) reinterpret_cast<decltype(&cairo_##name)>(cairo_symbol("cairo_" #name))

constexpr double turn = 2 * std::numbers::pi;

cairo_t* cairo(void* context) {
  return static_cast<cairo_t*>(context);
}

cairo_status_t collect(void* into, const unsigned char* data, unsigned size) {
  static_cast<std::string*>(into)->append(reinterpret_cast<const char*>(data), size);
  return CAIRO_STATUS_SUCCESS;
}

void check(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS) {
    throw SystemError("cannot draw the picture: {}", CAIRO(status_to_string)(status));
  }
}

}  // namespace

void Canvas::use(Colour colour) const {
  CAIRO(set_source_rgba)(cairo(context_), colour.red, colour.green, colour.blue, colour.alpha);
}

void Canvas::stroke(Colour colour, double line_width) const {
  use(colour);
  CAIRO(set_line_width)(cairo(context_), line_width);
  CAIRO(stroke)(cairo(context_));
}

void Canvas::fill(const Box& box, Colour colour, double corner_radius) const {
  if (corner_radius == 0) CAIRO(rectangle)(cairo(context_), box.x, box.y, box.width, box.height);
  const Box inner = box.grown(-corner_radius);
  for (int corner = 0; corner < 4 && corner_radius > 0; ++corner) {
    const double x = corner == 0 || corner == 3 ? inner.x + inner.width : inner.x;
    const double y = corner < 2 ? inner.y + inner.height : inner.y;
    CAIRO(arc)(cairo(context_), x, y, corner_radius, turn * corner / 4, turn * (corner + 1) / 4);
  }
  use(colour);
  CAIRO(fill)(cairo(context_));
}

void Canvas::outline(const Box& box, Colour colour, double line_width) const {
  CAIRO(rectangle)(cairo(context_), box.x, box.y, box.width, box.height);
  stroke(colour, line_width);
}

void Canvas::line(Point from, Point to, Colour colour, double line_width, bool is_dashed) const {
  const double dash = 4;
  CAIRO(set_dash)(cairo(context_), &dash, is_dashed ? 1 : 0, 0);
  CAIRO(move_to)(cairo(context_), from.x, from.y);
  CAIRO(line_to)(cairo(context_), to.x, to.y);
  stroke(colour, line_width);
  CAIRO(set_dash)(cairo(context_), nullptr, 0, 0);
}

void Canvas::polygon(const std::vector<Point>& corners, Colour colour) const {
  for (const Point corner : corners) CAIRO(line_to)(cairo(context_), corner.x, corner.y);
  use(colour);
  CAIRO(fill)(cairo(context_));
}

void Canvas::disc(Point centre, double radius, Colour colour) const {
  CAIRO(arc)(cairo(context_), centre.x, centre.y, radius, 0, turn);
  use(colour);
  CAIRO(fill)(cairo(context_));
}

void Canvas::ring(Point centre, double radius, Colour colour, double line_width) const {
  CAIRO(arc)(cairo(context_), centre.x, centre.y, radius, 0, turn);
  stroke(colour, line_width);
}

void Canvas::glow(Point centre, double radius, double core, Colour colour) const {
  cairo_pattern_t* pattern =
      CAIRO(pattern_create_radial)(centre.x, centre.y, 0, centre.x, centre.y, radius);
  constexpr int steps = 6;
  for (int step = 0; step <= steps; ++step) {
    const double outwards = static_cast<double>(step) / steps;
    const double opacity = (1 + std::cos(outwards * turn / 2)) / 2;
    CAIRO(pattern_add_color_stop_rgba)
    (pattern, core + (1 - core) * outwards, colour.red, colour.green, colour.blue,
     colour.alpha * opacity);
  }
  CAIRO(set_source)(cairo(context_), pattern);
  CAIRO(arc)(cairo(context_), centre.x, centre.y, radius, 0, turn);
  CAIRO(fill)(cairo(context_));
  CAIRO(pattern_destroy)(pattern);
}

void Canvas::text(Point at, const std::string& words, const TextStyle& style) const {
  CAIRO(select_font_face)
  (cairo(context_), style.is_monospace ? "monospace" : "sans-serif", CAIRO_FONT_SLANT_NORMAL,
   style.is_bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
  const std::string shown = printable(words);
  CAIRO(set_font_size)(cairo(context_), style.size);
  cairo_text_extents_t extents{};
  CAIRO(text_extents)(cairo(context_), shown.c_str(), &extents);
  const double shrink = std::min(1.0, style.max_width / std::max(extents.x_advance, 1.0));
  CAIRO(set_font_size)(cairo(context_), style.size * shrink);
  const double before = extents.x_advance * shrink * static_cast<int>(style.align) / 2;
  // Digits and capitals stand about 0.72 of the size tall.
  CAIRO(move_to)(cairo(context_), at.x - before, at.y + 0.36 * style.size * shrink);
  use(style.colour);
  CAIRO(show_text)(cairo(context_), shown.c_str());
  CAIRO(new_path)(cairo(context_));
}

void check_picture_name(const Path& path) {
  const std::string extension = extension_of(path);
  if (extension != ".png" && extension != ".svg" && extension != ".pdf") {
    throw InputError("the name of a picture must end in .png, .svg or .pdf, unlike {}",
                     quote(path.string()));
  }
  // What would keep it from being saved must show before the work that it is a picture of.
  open_output(path);
  cairo_symbol("cairo_create");
}

void save_picture(const Picture& picture, const Path& path) {
  const std::string extension = extension_of(path);
  const bool is_png = extension == ".png";
  // Two pixels a point keep a PNG sharp in print and on dense screens.
  const double scale = is_png && picture.width < 6000 ? 2 : 1;
  const double width = std::ceil(picture.width);
  const double height = std::ceil(picture.height);
  constexpr int most_pixels = 32767;
  if (is_png && std::max(width, height) * scale > most_pixels) {
    throw LimitError(
        "the picture would be {:.0f} by {:.0f} pixels, and the limit for a .png is {} on a side; "
        "write a .svg or .pdf",
        width * scale, height * scale, with_commas(most_pixels));
  }
  std::string bytes;
  const auto create_vector = extension == ".svg" ? CAIRO(svg_surface_create_for_stream)
                                                 : CAIRO(pdf_surface_create_for_stream);
  const std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)> surface(
      is_png ? CAIRO(image_surface_create)(CAIRO_FORMAT_RGB24, static_cast<int>(width * scale),
                                           static_cast<int>(height * scale))
             : create_vector(collect, &bytes, width, height),
      CAIRO(surface_destroy));
  const std::unique_ptr<cairo_t, void (*)(cairo_t*)> context(CAIRO(create)(surface.get()),
                                                             CAIRO(destroy));

  // Hinting would make text wider than it measures, and subpixel smoothing would tint it.
  cairo_font_options_t* fonts = CAIRO(font_options_create)();
  CAIRO(font_options_set_antialias)(fonts, CAIRO_ANTIALIAS_GRAY);
  CAIRO(font_options_set_hint_metrics)(fonts, CAIRO_HINT_METRICS_OFF);
  CAIRO(font_options_set_hint_style)(fonts, CAIRO_HINT_STYLE_NONE);
  CAIRO(set_font_options)(context.get(), fonts);
  CAIRO(font_options_destroy)(fonts);
  CAIRO(scale)(context.get(), scale, scale);
  CAIRO(set_line_cap)(context.get(), CAIRO_LINE_CAP_ROUND);

  const Canvas canvas(context.get());
  for (const auto& draw : std::span(picture.earlier_pages)
                              .first(extension == ".pdf" ? picture.earlier_pages.size() : 0)) {
    canvas.fill({0, 0, width, height}, colours::white);
    draw(canvas);
    CAIRO(show_page)(context.get());
  }
  canvas.fill({0, 0, width, height}, colours::white);
  picture.draw(canvas);
  check(CAIRO(status)(context.get()));
  if (is_png) check(CAIRO(surface_write_to_png_stream)(surface.get(), collect, &bytes));
  CAIRO(surface_finish)(surface.get());
  write_output(path, bytes);
}

}  // namespace plybase
