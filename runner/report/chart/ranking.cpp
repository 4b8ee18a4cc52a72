#include "evaluate/labels.hpp"
#include "model/format.hpp"
#include "model/readable.hpp"
#include "report/chart/figures.hpp"
#include "report/chart/summary.hpp"

namespace cuassay {

namespace {

constexpr std::size_t lane_limit = 16;
constexpr std::size_t blue = 0, vermilion = 5;

} // namespace

std::vector<Figure> ranking_figures(const std::vector<compare::Standing>& lanes) {
  Figure figure{.title = "each lane at its worst point"};
  figure.layers = {{Shape::boxes, "behind", vermilion}, {Shape::boxes, "not behind", blue}};
  if (lanes.size() > lane_limit) {
    figure.notes.push_back(formatted("Of {} lanes, the worst {}.", lanes.size(), lane_limit));
  }
  std::vector<Tick> labels;
  Extent extent{0, compare::default_threshold}; // So that noise does not fill the chart.
  bool has_bars = false;
  for (std::size_t i = 0; i < std::min(lanes.size(), lane_limit); ++i) {
    const compare::Standing& lane = lanes[i];
    const auto slot = static_cast<double>(i);
    const std::optional<double> change = lane.worst.change();
    labels.push_back({slot, lane_label(lane.location->host, lane.location->device)});
    figure.annotations.push_back(
        {std::max(change.value_or(0), 0.0), slot,
         change ? signed_percent(*change) : std::string(name_of(lane.worst.verdict))});
    if (!change) continue;
    figure.layers[lane.alarms > 0 ? 0 : 1].marks.push_back(box(0, *change, slot, 0.76));
    extent.include(*change);
    has_bars = true;
  }
  if (!has_bars) return {};
  figure.x = value_axis({.name = "time beyond the median lane's", .unit = "ratio"}, extent, false);
  const auto slots = static_cast<double>(labels.size());
  set_rows(figure, std::move(labels), slots);
  leave_room(figure);
  return {figure};
}

} // namespace cuassay
