#include "report/chart/figures.hpp"

namespace cuassay {

namespace {

std::vector<Figure> build(const Dataset& data, const Choice& choice) {
  switch (choice.kind) {
  case ChartKind::lines: return {lines_figure(data, choice)};
  case ChartKind::bars: return {bars_figure(data, choice)};
  case ChartKind::heatmap: return heatmap_figures(choice);
  case ChartKind::phases: return {phases_figure(data, choice)};
  case ChartKind::timeline: return timeline_figures(data, choice);
  }
  return {};
}

} // namespace

std::vector<Figure> figures_of(const Dataset& data) {
  std::vector<Figure> figures;
  for (const Choice& choice : choose_charts(data)) {
    for (Figure& figure : build(data, choice)) figures.push_back(std::move(figure));
  }
  for (Figure& figure : figures) figure.subject = data.subject();
  return figures;
}

} // namespace cuassay
