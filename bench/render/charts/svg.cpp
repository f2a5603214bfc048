#include "bench/render/charts/svg.hpp"

#include <array>
#include <cmath>

#include "bench/base/text.hpp"

namespace study {
namespace {

constexpr double edge = 6;

// To a tenth of a pixel.
std::string number(double value) { return fmt::format("{:g}", std::round(10 * value) / 10); }

std::string path_through(const std::vector<Point>& points) {
  std::string text;
  for (const auto [x, y] : points)
    text += fmt::format("{}{} {}", text.empty() ? 'M' : ' ', number(x), number(y));
  return text;
}

}  // namespace

Pen series_pen(std::size_t number) {
  constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                               "#000000", "#e69f00", "#56b4e9"};
  return {colours.at(number % colours.size()), static_cast<int>(number)};
}

Pen native_pen(std::size_t number) {
  constexpr std::array colours{"#0072b2", "#000000", "#56b4e9", "#009e73"};
  return {colours.at(number % colours.size()), static_cast<int>(number)};
}

Pen kokkos_pen(std::size_t number) {
  constexpr std::array colours{"#d55e00", "#cc79a7", "#e69f00", "#7a3b00"};
  return {colours.at(number % colours.size()), static_cast<int>(number), true, "5 3"};
}

double text_width(std::string_view text, double size) {
  double ems = 0;
  for (const char c : text) {
    const auto among = [c](std::string_view some) { return some.find(c) != std::string::npos; };
    if ((c & 0x80) != 0) {
      ems += 0.4;  // for each byte of a longer character
    } else if (among(" .,:;'|!/()[]-fijlrt")) {
      ems += 0.38;
    } else if (among("mwMW@%")) {
      ems += 1.02;
    } else {
      ems += (c >= 'A' && c <= 'Z') || among("&=+<>#^~") ? 0.8 : 0.62;
    }
  }
  return ems * size;
}

std::string fitted(std::string_view text, double width, double size) {
  std::string shown = shortened(text, 300);
  for (std::size_t most = shown.size(); most > 3 && text_width(shown, size) > width;)
    shown = shortened(text, --most);
  return shown;
}

std::string as_markup(std::string_view text) {
  std::string markup = printable(text);
  // XML forbids these two characters, as it does control codes.
  for (const char* banned : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
    markup = replaced(markup, banned, " ");
  for (const auto& [sign, entity] :
       {std::pair{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}})
    markup = replaced(markup, sign, entity);
  return markup;
}

// A page has hundreds of charts, so outlines of one style that follow each other share an element.
void Svg::outline(const std::string& style, const std::string& path) {
  const std::string_view ending = "'/>";
  if (style == open_style_) {
    shapes_.insert(shapes_.size() - ending.size(), path);
  } else {
    shapes_ += fmt::format("<path {} d='{}{}", style, path, ending);
  }
  open_style_ = style;
}

void Svg::line(const std::vector<Point>& points, const Pen& pen) {
  std::string style = fmt::format("stroke='{}'", pen.colour);
  if (pen.width != Pen{}.width) style += fmt::format(" stroke-width='{:g}'", pen.width);
  if (!pen.dash.empty()) style += fmt::format(" stroke-dasharray='{}'", pen.dash);
  outline(style, path_through(points));
}

void Svg::box(Point corner, double width, double height, std::string_view fill) {
  outline(fmt::format("fill='{}'", fill),
          fmt::format("{}h{}v{}h{}z", path_through({corner}), number(width), number(height),
                      number(-width)));
}

void Svg::marker(Point at, const Pen& pen) {
  if (pen.marker < 0) return;
  static const std::array<std::vector<Point>, 6> outlines{
      {{},
       {{-.9, -.9}, {.9, -.9}, {.9, .9}, {-.9, .9}},
       {{0, -1.25}, {1.25, 0}, {0, 1.25}, {-1.25, 0}},
       {{0, -1.2}, {1.15, .9}, {-1.15, .9}},
       {{0, 1.2}, {1.15, -.9}, {-1.15, -.9}},
       {{1.2, 0}, {-.9, 1.15}, {-.9, -1.15}}}};
  // A hollow one is larger, so that twins at one point both show.
  const double radius = pen.hollow ? 4.6 : 3.1;
  std::vector<Point> corners = outlines.at(pen.marker % outlines.size());
  for (Point& corner : corners) corner = {at.x + corner.x * radius, at.y + corner.y * radius};
  const std::string path =
      corners.empty()
          ? fmt::format("{0}a{1:g} {1:g} 0 1 1 .1 0", path_through({{at.x, at.y + radius}}), radius)
          : path_through(corners);
  outline(fmt::format("{}='{}'", pen.hollow ? "stroke" : "fill", pen.colour), path + "z");
}

void Svg::text(Point at, std::string_view words, const TextStyle& style) {
  std::string look;
  if (style.anchor != Anchor::start)
    look += style.anchor == Anchor::end ? " text-anchor='end'" : " text-anchor='middle'";
  if (style.size != label_size) look += fmt::format(" font-size='{:g}'", style.size);
  if (style.bold) look += " font-weight='bold'";
  if (style.colour != ink) look += fmt::format(" fill='{}'", style.colour);
  const std::string turn =
      style.upright ? fmt::format(" transform='rotate(-90 {} {})'", number(at.x), number(at.y))
                    : "";
  const double baseline = std::round(at.y + 0.35 * style.size);
  texts_[look] += fmt::format("<text x='{}' y='{}'{}>{}</text>", number(std::round(at.x)),
                              number(baseline), turn, as_markup(words));
}

double Svg::paragraph(double top, std::string_view words, const TextStyle& style) {
  const double size = style.size * (style.bold ? 1.15 : 1);
  const double room = width_ - 2 * edge;
  std::vector<std::string> lines;
  for (const auto& word : split(shortened(words, 400), " ")) {
    if (lines.empty() || text_width(lines.back() + " " + word, size) > room) {
      lines.push_back(word);
    } else {
      lines.back() += " " + word;
    }
  }
  for (const auto& each : lines) {
    text({edge, top + 9}, fitted(each, room, size), style);
    top += 18;
  }
  return top;
}

double Svg::heading(double top, const Caption& caption) {
  top = paragraph(top, title_, {.size = 13, .bold = true});
  if (!caption.text.empty()) top = paragraph(top, caption.text, {.colour = muted_ink});
  for (const auto& warning : caption.warnings)
    top = paragraph(top, warning, {.colour = warning_ink});
  return top;
}

double Svg::legend(double top, const std::vector<LegendEntry>& entries) {
  constexpr double key = 24;
  constexpr double step = 18;
  double x = edge;
  for (const auto& [name, pen] : entries) {
    const std::string shown = fitted(name, width_ - 2 * edge - key - 5);
    const double needed = key + 5 + text_width(shown);
    if (x > edge && x + needed > width_ - edge) {
      x = edge;
      top += step;
    }
    const double y = top + step / 2;
    if (pen.width > 0) line({{x, y}, {x + key, y}}, pen);
    marker({x + key / 2, y}, pen);
    text({x + key + 5, y}, shown);
    x += needed + 10;
  }
  return entries.empty() ? top : top + step;
}

std::string Svg::finish(double height) const {
  std::string body = fmt::format("<g fill='none' stroke-width='{:g}'>{}</g>", Pen{}.width, shapes_);
  for (const auto& [look, texts] : texts_)
    body += look.empty() ? texts : fmt::format("<g{}>{}</g>", look, texts);
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0:.0f}' height='{1:.0f}' "
      "viewBox='0 0 {0:.0f} {1:.0f}' role='img' "
      "font-family='Helvetica, Arial, Liberation Sans, sans-serif' font-size='{2:g}' fill='{3}'>"
      "<title>{4}</title><rect width='{0:.0f}' height='{1:.0f}' fill='#fff'/>{5}</svg>\n",
      width_, height, label_size, ink, as_markup(shortened(title_, 240)), body);
}

}  // namespace study
