#include "report/html/elements.hpp"

#include "model/format.hpp"
#include "report/markup.hpp"

namespace cuassay {

Html::Html(std::string_view text) : markup_(escape_markup(text)) {}

Html Html::trusted(std::string markup) {
  Html html;
  html.markup_ = std::move(markup);
  return html;
}

Html& Html::operator+=(const Html& more) {
  markup_ += more.markup_;
  return *this;
}

Html element(const char* tag, const Html& content, const std::vector<Attribute>& attributes) {
  std::string opening = tag;
  for (const auto& [name, value] : attributes) {
    if (!value.empty()) opening += formatted(" {}=\"{}\"", name, escape_markup(value));
  }
  return Html::trusted(formatted("<{}>{}</{}>", opening, content.markup(), tag));
}

Html styled(const char* tag, std::string classes, const Html& content) {
  return element(tag, content, {{"class", std::move(classes)}});
}

Html table(const Html& headings, const Html& rows) {
  const Html head = element("thead", element("tr", headings));
  return styled("div", "scroll", element("table", head + element("tbody", rows)));
}

Html headings(const std::vector<std::string>& titles) {
  Html cells;
  for (const std::string& title : titles) cells += element("th", title);
  return cells;
}

} // namespace cuassay
