#include "report/chart/draw.hpp"

#include "model/format.hpp"
#include "report/chart/gnuplot_script.hpp"
#include "report/markup.hpp"
#include "system/process.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace cuassay {

namespace {

/// Browsers show each <title> as a tooltip, and gnuplot's name its own internals.
std::string without_titles(std::string_view svg) {
  constexpr std::string_view closing = "</title>";
  std::string out;
  for (std::size_t at = 0; (at = svg.find("<title>")) != std::string_view::npos;) {
    out += svg.substr(0, at);
    svg.remove_prefix(svg.find(closing, at) + closing.size());
  }
  return out.append(svg);
}

std::string with_texts(std::string_view svg, const std::vector<std::string>& texts) {
  std::string out;
  for (std::size_t at = 0; (at = svg.find(placeholder_mark)) != std::string_view::npos;) {
    const std::size_t digits_end = svg.find(placeholder_mark, at + 1);
    const std::string number(svg.substr(at + 1, digits_end - at - 1));
    out.append(svg.substr(0, at)).append(escape_markup(texts.at(std::stoul(number))));
    svg.remove_prefix(svg.find_first_not_of(placeholder_mark, digits_end));
  }
  return out.append(svg);
}

} // namespace

bool can_draw() { return is_installed("gnuplot"); }

std::string draw_svg(const Figure& figure, std::string_view id_prefix) {
  const GnuplotScript script = gnuplot_script(figure);
  const Output drawn = capture({"gnuplot", "--default-settings"}, script.commands);
  const std::size_t start = drawn.out.find("<svg");
  if (!drawn.succeeded || start == std::string::npos ||
      drawn.out.find("</svg>", start) == std::string::npos) {
    throw std::runtime_error("gnuplot failed: " + drawn.err);
  }

  // Users' text goes in last, so that none of these edits can touch it.
  std::string svg = without_titles(std::string_view(drawn.out).substr(start));
  for (const std::string before : {" id='", " id=\"", "href='#", "href=\"#", "url(#"}) {
    boost::replace_all(svg, before, before + std::string(id_prefix));
  }
  boost::replace_all(svg, R"(font-family="Arial")", R"(font-family="Arial,Helvetica,sans-serif")");
  svg = with_texts(svg, script.texts);
  return svg.insert(svg.find('>') + 1, formatted("<title>{}</title>", escape_markup(figure.title)));
}

} // namespace cuassay
