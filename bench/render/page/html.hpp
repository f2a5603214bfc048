// Builds the page's markup. Text goes in only through these, which escape it.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "bench/render/document.hpp"
#include "bench/render/page/page.hpp"

namespace study {

struct Figure {
  std::string name;  // for its file
  std::string svg;   // empty if there was nothing to draw
};

using Figures = std::vector<Figure>;

class Html {
 public:
  // `tag` is the program's own text, with any attributes: "div class='pair'".
  void nest(const std::string& tag, const std::function<void()>& content);
  void element(const std::string& tag, const std::string& text);
  void fold(const std::string& summary, const std::function<void()>& content);
  void listing(const std::string& source);
  void add(const Document& document, const std::string& style = "");  // with a style, in a div

  // A paragraph in grey.
  template <class... Args>
  void remark(fmt::format_string<Args...> text, Args&&... args) {
    element("p class='muted'", fmt::format(text, std::forward<Args>(args)...));
  }

  // `saved` figures are also among the page's charts.
  void figures(const Figures& figures, const std::string& style = "charts", bool saved = true);
  void save(const Figure& figure);

  // A name of letters, digits and dashes that no earlier call gave.
  std::string unique_name(const std::string& words);

  Page finish(const std::string& title) &&;

 private:
  void add_table(const Table& table);
  void add_change(const CodeChange& change);
  void add_lines(const Names& lines);

  Page page_;
  std::map<std::string, int> names_;
};

}  // namespace study
