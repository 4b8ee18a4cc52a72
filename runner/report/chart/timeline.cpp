#include "model/format.hpp"
#include "report/chart/figures.hpp"
#include "report/chart/spans.hpp"
#include "report/chart/summary.hpp"
#include "system/file.hpp"

#include <algorithm>

namespace cuassay {

namespace {

constexpr std::size_t timeline_limit = 6;
constexpr std::size_t span_limit = 1200;
constexpr std::size_t named_tracks = 14;
constexpr std::uintmax_t file_size_limit = 64U << 20U;
constexpr double shared_axis_ratio = 12; // Beyond it, the shortest would be a sliver.
constexpr double pixel = 1.0 / 500;      // Of the time axis.

/// The earliest spans, with time counted from the first.
std::vector<TimeSpan> read_spans(const std::string& path, Figure& figure) {
  if (!fs::is_regular_file(path)) throw std::runtime_error("there is no such file");
  if (fs::file_size(path) > file_size_limit) throw std::runtime_error("it is over 64 MiB");
  std::vector<TimeSpan> spans = parse_spans(read_file(path));
  if (spans.size() > span_limit) {
    figure.notes.push_back(
        formatted("Of {} spans, the earliest {} are drawn.", spans.size(), span_limit));
    std::ranges::stable_sort(spans, {}, &TimeSpan::start);
    spans.resize(span_limit);
  }
  const double origin = std::ranges::min(spans, {}, &TimeSpan::start).start;
  for (TimeSpan& span : spans) {
    span.start -= origin;
    span.end -= origin;
  }
  return spans;
}

double length_of(const std::vector<TimeSpan>& spans) {
  return std::ranges::max(spans, {}, &TimeSpan::end).end;
}

/// "kernel" for "kernel 7 of layer 2": labels that differ only from a number on share a colour.
std::string family_of(const std::string& label) {
  const std::string stem = label.substr(0, label.find_first_of("0123456789"));
  return stem.substr(0, stem.find_last_not_of(" _-#") + 1);
}

std::size_t position_in(std::vector<std::string>& seen, const std::string& text) {
  const auto position = static_cast<std::size_t>(std::ranges::find(seen, text) - seen.begin());
  if (position == seen.size()) seen.push_back(text);
  return position;
}

void add_spans(Figure& figure, const std::vector<TimeSpan>& spans, double length) {
  std::vector<std::string> tracks, families;
  for (const TimeSpan& span : spans) position_in(tracks, span.track);
  figure.plot_height = std::clamp(static_cast<int>(tracks.size()) * 18, 54, 260);
  const double tracks_a_pixel = static_cast<double>(tracks.size()) / figure.plot_height;
  // Gaps of under a pixel would show as bands.
  const double thickness = tracks_a_pixel < 0.2 ? 0.8 : std::max(1.0, 2 * tracks_a_pixel);
  for (const TimeSpan& span : spans) {
    const std::size_t family = position_in(families, family_of(span.label));
    if (family == figure.layers.size()) {
      figure.layers.push_back({Shape::boxes, families.back(), family});
    }
    // A gap shows where one span follows another, and the shortest span stays visible.
    const double end = std::max(span.end - pixel * length, span.start + 1.5 * pixel * length);
    const auto track = static_cast<double>(position_in(tracks, span.track));
    figure.layers[family].marks.push_back(box(span.start, end, track, thickness));
  }
  if (families.size() > series_limit) {
    for (Layer& layer : figure.layers) layer = {layer.shape, "", 0, 0, std::move(layer.marks)};
  }
  figure.x = value_axis({.name = "time", .unit = "s"}, {0, length}, false);
  figure.y = named_axis("", tracks, named_tracks);
  figure.y.ticks.back() = {static_cast<double>(tracks.size() - 1), tracks.back()};
  const double spare = 4 * tracks_a_pixel;
  figure.y.from = std::exchange(figure.y.to, figure.y.from - spare) + spare;
}

} // namespace

std::vector<Figure> timeline_figures(const Dataset& data, const Choice& choice) {
  RowSet rows;
  for (const auto& [row, path] : data.timelines()) rows.push_back(row);
  std::vector<RowSet> points = group_by(choice.x, rows);
  Figure base{.title = "timeline"};
  keep_spread(points, timeline_limit, base.notes);

  std::vector<Figure> figures(points.size(), base);
  std::vector<std::vector<TimeSpan>> spans(points.size());
  Extent lengths;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::string& path = data.timelines().at(points[i][0]);
    if (!choice.x.empty()) figures[i].title += ": " + label_of(choice.x, points[i][0]);
    try {
      spans[i] = read_spans(path, figures[i]);
      lengths.include(length_of(spans[i]));
    } catch (const std::runtime_error& error) {
      figures[i].notes = {formatted("The timeline {} cannot be drawn: {}.", path, error.what())};
    }
  }
  const bool share_axis = lengths.high <= shared_axis_ratio * lengths.low;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (spans[i].empty()) continue;
    add_spans(figures[i], spans[i], share_axis ? lengths.high : length_of(spans[i]));
  }
  return figures;
}

} // namespace cuassay
