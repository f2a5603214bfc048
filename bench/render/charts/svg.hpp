// A drawing that stands alone as a file, and also inside a page. All text is escaped here.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace study {

struct Point {
  double x;
  double y;
};

enum class Anchor : std::uint8_t { start, middle, end };

constexpr std::string_view ink = "#1a1a1a";
constexpr std::string_view muted_ink = "#595959";
constexpr std::string_view warning_ink = "#a33f00";
constexpr std::string_view grid_ink = "#e3e3e3";
constexpr double label_size = 12;

struct TextStyle {
  Anchor anchor = Anchor::start;
  double size = label_size;
  bool bold = false;
  std::string_view colour = ink;
  bool upright = false;  // turned to run up the page
};

// Series differ in marker and dash as well as in colour, so that they can be told apart in grey.
struct Pen {
  std::string_view colour = ink;
  int marker = -1;  // -1 for none
  bool hollow = false;
  std::string_view dash{};
  double width = 1.6;
};

// From Okabe and Ito's palette for colour-blind readers.
Pen series_pen(std::size_t number);
Pen native_pen(std::size_t number);  // cool, solid and filled
Pen kokkos_pen(std::size_t number);  // warm, dashed and hollow

// An estimate, since no font is at hand. It errs on the wide side.
double text_width(std::string_view text, double size = label_size);
// The text, cut short if it is wider than `width`.
std::string fitted(std::string_view text, double width, double size = label_size);

std::string as_markup(std::string_view text);

struct LegendEntry {
  std::string name;
  Pen pen;
};

// What stands under a chart's title, so that a chart saved alone still says what it rests on.
struct Caption {
  std::string text;
  std::vector<std::string> warnings{};
};

class Svg {
 public:
  Svg(double width, std::string title) : width_(width), title_(std::move(title)) {}

  void line(const std::vector<Point>& points, const Pen& pen);
  void box(Point corner, double width, double height, std::string_view fill);
  void marker(Point at, const Pen& pen);
  // `at` is on the text's middle line.
  void text(Point at, std::string_view words, const TextStyle& style = {});

  // Each of these starts at `top`, wraps, and returns where it ends.
  double heading(double top, const Caption& caption);
  double legend(double top, const std::vector<LegendEntry>& entries);

  std::string finish(double height) const;

 private:
  void outline(const std::string& style, const std::string& path);
  double paragraph(double top, std::string_view words, const TextStyle& style);

  double width_;
  std::string title_;
  std::string shapes_;
  std::string open_style_;                    // of the last of them
  std::map<std::string, std::string> texts_;  // by their look; they lie above all shapes
};

}  // namespace study
