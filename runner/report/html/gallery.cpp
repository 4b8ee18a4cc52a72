#include "report/html/gallery.hpp"

#include "model/format.hpp"
#include "report/chart/draw.hpp"

namespace cuassay {

namespace {

constexpr const char* how_to_get_charts =
    "There are no charts because gnuplot is not on PATH. Install it (apt install gnuplot-nox, "
    "or conda install -c conda-forge gnuplot), then run cuassay report again.";

} // namespace

Gallery::Gallery(fs::path page) : page_(std::move(page)), has_gnuplot_(can_draw()) {}

Html Gallery::show(const std::string& name, const std::vector<Figure>& figures) {
  if (figures.empty()) return {};
  if (!has_gnuplot_) {
    warnings_ = {how_to_get_charts};
    return {};
  }
  Html all;
  for (std::size_t i = 0; i < figures.size(); ++i) {
    const std::string number = i == 0 ? "" : formatted("-{}", i + 1);
    all += show_one(figures[i], formatted("{}-{}{}.svg", page_.stem().string(), name, number));
  }
  return styled("div", "figures", all);
}

Html Gallery::show_one(const Figure& figure, const std::string& file) {
  const auto omitted = [&](const std::string& why) {
    warnings_.push_back(why);
    return element("figure", styled("p", "notice unsure", why));
  };
  if (figure.layers.empty()) return omitted(joined(figure.notes, " "));
  std::string svg;
  try {
    svg = draw_svg(figure, formatted("chart{}-", drawn_ + 1));
  } catch (const std::runtime_error& error) {
    return omitted(formatted("{} was not drawn. {}", file, error.what()));
  }
  write_file(page_.parent_path() / file, svg);
  ++drawn_;
  return element("figure",
                 Html::trusted(std::move(svg)) + element("figcaption", joined(figure.notes, " ")),
                 {{"data-file", file}});
}

Html Gallery::notice() const {
  return has_gnuplot_ || warnings_.empty() ? Html()
                                           : styled("p", "notice unsure", how_to_get_charts);
}

} // namespace cuassay
