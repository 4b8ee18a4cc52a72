// Turns a Choice into figures, one file a kind.
#pragma once

#include "evaluate/across.hpp"
#include "report/chart/choose.hpp"
#include "report/chart/figure.hpp"

namespace cuassay {

Figure lines_figure(const Dataset& data, const Choice& choice);
Figure bars_figure(const Dataset& data, const Choice& choice);
Figure phases_figure(const Dataset& data, const Choice& choice);
std::vector<Figure> heatmap_figures(const Choice& choice);

/// Reads the timeline files. One that cannot be read gives a figure with a note and no layers.
std::vector<Figure> timeline_figures(const Dataset& data, const Choice& choice);

/// The worst lanes against the median; none if no lane has a time to compare.
std::vector<Figure> ranking_figures(const std::vector<compare::Standing>& lanes);

/// Every figure of a step.
std::vector<Figure> figures_of(const Dataset& data);

} // namespace cuassay
