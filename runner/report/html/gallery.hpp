#pragma once

#include "report/chart/figure.hpp"
#include "report/html/elements.hpp"
#include "system/file.hpp"

namespace cuassay {

/// Draws a page's figures, and saves each beside the page as PAGE-NAME.svg, PAGE-NAME-2.svg...
class Gallery {
public:
  explicit Gallery(fs::path page);

  /// One that cannot be drawn leaves a note, and a warning.
  Html show(const std::string& name, const std::vector<Figure>& figures);

  [[nodiscard]] std::size_t size() const { return drawn_; }
  /// What was not drawn, and why.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  /// How to get the charts, if some were left out for want of gnuplot.
  [[nodiscard]] Html notice() const;

private:
  Html show_one(const Figure& figure, const std::string& file);

  fs::path page_;
  bool has_gnuplot_;
  std::size_t drawn_ = 0;
  std::vector<std::string> warnings_;
};

} // namespace cuassay
