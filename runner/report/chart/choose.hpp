#pragma once

#include "report/chart/dataset.hpp"

namespace cuassay {

enum class ChartKind : std::uint8_t { lines, bars, heatmap, phases, timeline };
template <>
inline constexpr auto enum_names<ChartKind> =
    names("lines", "bars", "heatmap", "phases", "timeline");

/// The most series that colours can tell apart.
inline constexpr std::size_t series_limit = 10;

/// What one chart shows. It points into its Dataset.
struct Choice {
  ChartKind kind = ChartKind::bars;
  const Measured* y = nullptr;
  Factors x;      ///< One for lines and heat maps; for the others, those that name each bar.
  Factors series; ///< Told apart by colour; for a heat map, its one vertical axis.
  Factors panels; ///< A heat map's other factors.
  std::optional<bool> log_x, log_y;
  /// There are too many lanes to draw, so each mark stands for all of them.
  bool folds_lanes = false;
};

/// The charts that suit a step's sweep and hints, the main one first. None if nothing was measured
/// or there is nothing to compare.
std::vector<Choice> choose_charts(const Dataset& data);

} // namespace cuassay
