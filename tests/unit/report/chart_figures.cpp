#include "chart_data.hpp"
#include "model/error.hpp"
#include "model/format.hpp"
#include "report/chart/figures.hpp"
#include "report/chart/gnuplot_script.hpp"
#include "report/chart/spans.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

using namespace cuassay;
using namespace cuassay::test;

namespace {

std::string ticks_of(const Axis& axis) {
  std::vector<std::string> labels;
  labels.reserve(axis.ticks.size());
  for (const Tick& tick : axis.ticks) labels.push_back(tick.label);
  return axis.title + ": " + joined(labels);
}

std::vector<Mark> marks_of(const Figure& figure, Shape shape) {
  std::vector<Mark> marks;
  for (const Layer& layer : figure.layers) {
    if (layer.shape == shape) marks.append_range(layer.marks);
  }
  return marks;
}

bool notes(const Figure& figure, std::string_view words) {
  return joined(figure.notes).contains(words);
}

Results time_is_last_value(const Values& point) { return {{"time", *as_number(point.back())}}; }

} // namespace

TEST_CASE("axes are in readable units") {
  const auto ticks = [](const char* unit, Extent extent) {
    return ticks_of(value_axis({.name = "y", .unit = unit}, extent, {}));
  };
  CHECK(ticks("s", {2e-4, 8e-4}) == "y (µs): 0, 200, 400, 600, 800");
  CHECK(ticks("B/s", {1e12, 3e12}) == "y (TB/s): 0, 0.5, 1, 1.5, 2, 2.5, 3");
  CHECK(ticks("ratio", {0.25, 1}) == "y (%): 0, 20, 40, 60, 80, 100");
  CHECK(ticks("s", {1e-5, 1}) == "y: 10 µs, 100 µs, 1 ms, 10 ms, 100 ms, 1 s");
}

TEST_CASE("an axis has a length whatever the values") {
  for (const Extent extent : {Extent{}, Extent{0, 0}, Extent{5, 5}, Extent{-3, -3},
                              Extent{1e-320, 2e-320}, Extent{-1e150, 1e150}}) {
    for (const Span span : {Span::from_zero, Span::tight}) {
      for (const bool log : {false, true}) {
        const Axis axis = value_axis({.name = "y"}, extent, log, span);
        CHECK(axis.from < axis.to);
        CHECK(std::isfinite(axis.to - axis.from));
        CHECK((!axis.log || axis.from > 0));
        CHECK(!axis.ticks.empty());
      }
    }
  }
}

TEST_CASE("a sweep's axis is logarithmic if its values are spaced so") {
  const Column size{.name = "size", .unit = "B", .role = Role::parameter};
  CHECK(sweep_axis(size, integers(1024, 16384, 2), {}).log);
  CHECK_FALSE(sweep_axis(size, integers(1, 100), {}).log);
  CHECK_FALSE(sweep_axis(size, integers(1024, 16384, 2), false).log);
  CHECK(ticks_of(sweep_axis(size, integers(1024, 16384, 4), {})) == "size: 1KiB, 4KiB, 16KiB");

  Values with_zero = integers(32, 1024, 2);
  with_zero.insert(with_zero.begin(), std::int64_t{0});
  const Axis axis = sweep_axis(size, with_zero, {});
  CHECK(axis.log);
  CHECK(axis.from < place(axis, 0));
  CHECK(place(axis, 0) < 32);
}

TEST_CASE("a line is sorted, and carries its intervals") {
  const Study study{.axes = {{"n", {3.0, 1.0, 2.0}}}, .results = [](const Values& point) {
                      const double n = *as_number(point[0]);
                      return Results{{"time", 10 * n}, {"time_low", 9 * n}, {"time_high", 12 * n}};
                    }};
  const std::vector<Mark> marks = marks_of(figures_of(study.data()).at(0), Shape::strokes);
  REQUIRE(marks.size() == 3);
  CHECK(std::ranges::is_sorted(marks, {}, &Mark::x));
  CHECK(std::tuple(marks[1].bottom, marks[1].y, marks[1].top) == std::tuple(18, 20, 24));
}

TEST_CASE("a rate carries the interval of its time") {
  const Study study{
      .axes = {{"n", integers(1, 3)}}, .hints = {.y = "bandwidth"}, .results = [](const Values&) {
        return Results{{"time", 2.0}, {"time_low", 1.0}, {"time_high", 4.0}, {"bandwidth", 10.0}};
      }};
  const Mark mark = marks_of(figures_of(study.data()).at(0), Shape::strokes).at(0);
  CHECK(std::tuple(mark.bottom, mark.y, mark.top) == std::tuple(5, 10, 20));
}

TEST_CASE("a chart names its step, its GPU and what was held fixed") {
  const Study study{
      .axes = {{"size", integers(512, 512)}, {"n", integers(1, 3)}},
      .results = [](const Values&) { return Results{{"time", 1.0}, {"gpu_name", "Made-up GPU"}}; }};
  CHECK(figures_of(study.data()).at(0).subject == "scan on Made-up GPU with size=512");
}

TEST_CASE("speedups are written beside times, and beside nothing else") {
  Study study{.axes = {{"n", {1.0, 100.0}}},
              .metrics = {{.name = "part", .unit = "s"}},
              .results = [](const Values& point) {
                const double n = *as_number(point[0]);
                return Results{{"time", 1 / n}, {"speedup", n}, {"part", 0.001}};
              }};
  const Figure times = figures_of(study.data()).at(0);
  CHECK_FALSE(times.x.log);
  CHECK(times.annotations.at(0).text == "1.00 s (baseline)");
  CHECK(times.annotations.at(1).text == "10.0 ms (100×)");
  study.hints.y = "part";
  CHECK(figures_of(study.data()).at(0).annotations.at(1).text == "1.00 ms");
}

TEST_CASE("a long line is thinned without losing a spike") {
  const Study study{.axes = {{"n", integers(1, 5000)}}, .results = [](const Values& point) {
                      return Results{{"time", as_number(point[0]) == 1234 ? 9.0 : 1.0}};
                    }};
  const std::vector<Mark> marks = marks_of(figures_of(study.data()).at(0), Shape::line);
  CHECK(marks.size() <= 300);
  CHECK(std::ranges::max(marks, {}, &Mark::y).x == 1234);
}

TEST_CASE("of too many bars the best are kept, and it says so") {
  const Study study{
      .axes = {{"n", integers(1, 90)}},
      .hints = {.kind = "bars", .log_y = false},
      .results = [](const Values& point) { return Results{{"time", 100 - *as_number(point[0])}}; }};
  const Figure figure = figures_of(study.data()).at(0);
  CHECK(figure.y.ticks.size() == 40);
  CHECK(figure.y.ticks.front().label == "n=51");
  CHECK(notes(figure, "Of 90 points, the 40 with the lowest time"));
}

TEST_CASE("bars become dots on a logarithmic axis") {
  const Figure figure =
      figures_of(Study{.axes = {{"n", {1.0, 1000.0}}}, .results = time_is_last_value}.data()).at(0);
  CHECK(figure.x.log);
  CHECK(marks_of(figure, Shape::dots).size() == 2);
}

TEST_CASE("a large heat map keeps the best of neighbouring cells") {
  const Study study{.axes = {{"a", integers(1, 4)}, {"b", integers(1, 64)}},
                    .results = time_is_last_value};
  const Figure figure = figures_of(study.data()).at(0);
  const std::vector<Mark> cells = marks_of(figure, Shape::cells);
  CHECK(cells.size() == 4 * 32);
  CHECK(cells.back().value == 63);
  CHECK(marks_of(figure, Shape::outlines).at(0).value == 1);
  CHECK(notes(figure, "lowest time over neighbouring values"));
}

TEST_CASE("phases stack in declared order") {
  const Study study{
      .metrics = {{.name = "load", .is_phase = true}, {.name = "add", .is_phase = true}},
      .results = [](const Values&) { return Results{{"time", 4.0}, {"load", 1.0}, {"add", 2.0}}; }};
  const Figure figure = figures_of(study.data()).at(0);
  const std::vector<Mark> boxes = marks_of(figure, Shape::boxes);
  REQUIRE(boxes.size() == 2);
  CHECK(figure.layers[0].name == "load");
  CHECK(std::pair(boxes[1].left, boxes[1].right) == std::pair(1.0, 3.0));
  CHECK(marks_of(figure, Shape::strokes).at(0).x == 4);
}

TEST_CASE("the slow lane leads the ranking's chart, in a colour of its own") {
  const Step step = step_over({});
  compare::Readings times("time");
  for (int node = 0; node < 20; ++node) {
    synthetic::Point point(step, {});
    times.add(step, point.took(node == 7 ? 1.5 : 1).on(formatted("n{}", node)).row(), {});
  }
  const Figure figure = ranking_figures(rank_lanes(times, {}).lanes).at(0);
  CHECK(figure.y.ticks.at(0).label == "n7 GPU 0");
  CHECK(figure.annotations.at(0).text == "+50.0%");
  CHECK(figure.layers[0].marks.size() == 1);
  CHECK(notes(figure, "Of 20 lanes"));
}

TEST_CASE("none of a user's text reaches gnuplot") {
  const std::string text = "`zq`'\"@zq\nzq_{}";
  const Study study{.axes = {{"label", texts({text, "plain"})}, {"n", integers(1, 3), text}}};
  const GnuplotScript script = gnuplot_script(figures_of(study.data()).at(0));
  CHECK(!script.commands.contains("zq"));
  CHECK(std::ranges::count(script.texts, "`zq`'\"@zq\\nzq_{}") == 1);
}

TEST_CASE("a timeline is read by its header") {
  const auto spans =
      parse_spans("end,sm,label,track,start\r\n2e-3,4,\"a, \"\"b\"\"\nc\",t,0.001\r\n\r\n");
  REQUIRE(spans.size() == 1);
  CHECK(spans[0].label == "a, \"b\"\nc");
  CHECK(std::pair(spans[0].start, spans[0].end) == std::pair(0.001, 0.002));
}

TEST_CASE("a faulty timeline is refused with the cause") {
  const std::string header = "track,label,start,end\n";
  CHECK_THROWS_WITH(parse_spans("track,label,start\n"), "it has no column 'end'");
  CHECK_THROWS_WITH(parse_spans(header), "it has no rows");
  CHECK_THROWS_WITH(parse_spans(header + "t,a,1\n"), "row 1 has 3 cells, and the header 4");
  CHECK_THROWS_WITH(parse_spans(header + "t,a,2,1\n"), "row 1 ends before it starts");
  CHECK_THROWS_WITH(parse_spans(header + "t,\"a,1,2\n"), "a quotation mark is never closed");
  CHECK_THROWS_AS(parse_spans(header + "t,a,nan,1\n"), InputError);
}
