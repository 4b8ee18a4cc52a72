#include "chart_data.hpp"
#include "model/format.hpp"
#include "report/chart/choose.hpp"

#include <doctest/doctest.h>

using namespace cuassay;
using namespace cuassay::test;

namespace {

/// "lines time: n | method", for each chart.
std::string chosen(const Dataset& data) {
  std::vector<std::string> charts;
  for (const Choice& choice : choose_charts(data)) {
    std::string text =
        formatted("{} {}: {}", name_of(choice.kind), choice.y->column.name, names_of(choice.x));
    if (!choice.series.empty()) text += " | " + names_of(choice.series);
    if (!choice.panels.empty()) text += " / " + names_of(choice.panels);
    charts.push_back(text + (choice.folds_lanes ? " (folded)" : ""));
  }
  return joined(charts, "; ");
}

std::string chosen(const Study& study) { return chosen(study.data()); }

Swept method() { return {"method", texts({"a", "b", "c"})}; }
Swept n() { return {"n", integers(1, 64, 2)}; }
Swept block() { return {"block", integers(32, 256, 2)}; }

Dataset listed(const Step& step, const std::vector<Values>& points) {
  Dataset data;
  data.begin(step, "first", "");
  for (const Values& point : points) data.add(row_of(step, point, {{"time", 1.0}}), "");
  return data;
}

} // namespace

TEST_CASE("the kind of chart follows the sweep") {
  CHECK(chosen({{n()}}) == "lines time: n");
  CHECK(chosen({{n(), method()}}) == "lines time: n | method");
  CHECK(chosen({{method()}}) == "bars time: method");
  CHECK(chosen({{block(), n()}}) == "heatmap time: n | block");
  CHECK(chosen({{method(), block(), n()}}) == "heatmap time: n | block / method");
}

TEST_CASE("two values make no trend") {
  const Swept two{"streams", integers(1, 2)};
  CHECK(chosen({{two}}) == "bars time: streams");
  CHECK(chosen({{method(), two}}) == "bars time: streams | method");
  CHECK(chosen({{n(), two}}) == "lines time: n | streams");
}

TEST_CASE("a lone point, or a step with no times, has no chart") {
  CHECK(chosen({{{"n", integers(1, 1)}}}).empty());
  CHECK(chosen({.axes = {n()}, .results = [](const Values&) { return Results{}; }}).empty());
  CHECK(chosen(Dataset()).empty());
}

TEST_CASE("a parameter that follows from another is no axis") {
  using I = std::int64_t;
  Step step = step_over({block(), n()});
  const std::vector<Values> zipped{{I{8}, I{1}}, {I{4}, I{2}}, {I{2}, I{4}}};
  CHECK(chosen(listed(step, zipped)) == "lines time: block");
  step.derived = {0};
  CHECK(chosen(listed(step, zipped)) == "lines time: n");
  step.derived = {0, 1};
  step.carried = {1};
  CHECK(chosen(listed(step, zipped)) == "lines time: n");
}

TEST_CASE("scattered cases are bars") {
  using I = std::int64_t;
  const std::vector<Values> cases{{"a", I{1}}, {"b", I{2}}, {"b", I{4}}, {"c", I{1}}};
  CHECK(chosen(listed(step_over({method(), n()}), cases)) == "bars time: method, n");
}

TEST_CASE("runs and lanes overlay") {
  CHECK(chosen({.axes = {method(), n()}, .runs = {"old", "new"}}) == "lines time: n | method, run");
  CHECK(chosen({.axes = {method()}, .runs = {"old", "new"}}) == "bars time: method | run");
  CHECK(chosen({.runs = {"old", "new"}}) == "bars time: run");
  CHECK(chosen({.axes = {n()}, .lanes = {"x", "y"}}) == "lines time: n | lane");
  CHECK(chosen({.axes = {block(), n()}, .runs = {"old", "new"}}) ==
        "heatmap time: n | block / run");
}

TEST_CASE("a parameter may be called lane") {
  CHECK(chosen({.axes = {{"lane", integers(1, 3)}}, .lanes = {"x", "y"}}) ==
        "lines time: lane | lane");
}

TEST_CASE("more lanes than colours are folded together") {
  Study fleet{.axes = {n()}, .lanes = {}};
  for (int i = 0; i < 11; ++i) fleet.lanes.push_back(formatted("node{}", i));
  CHECK(chosen(fleet) == "lines time: n (folded)");
}

TEST_CASE("runs with different parameters line up by name") {
  using I = std::int64_t;
  const Step old_step = step_over({n()}), new_step = step_over({method(), n()});
  Dataset data = listed(old_step, {{I{1}}, {I{2}}, {I{4}}});
  data.begin(new_step, "second", "");
  for (const I size : {1, 2, 4}) data.add(row_of(new_step, {"a", size}, {{"time", 2.0}}), "");
  CHECK(chosen(data) == "lines time: n | run");
}

TEST_CASE("hints decide what they name, and leave the rest to the sweep") {
  CHECK(chosen({{block(), n()}, {.series = "n"}}) == "lines time: block | n");
  CHECK(chosen({{block(), n()}, {.x = "block"}}) == "heatmap time: block | n");
  CHECK(chosen({{block(), n()}, {.kind = "lines"}}) == "lines time: n | block");
  CHECK(chosen({{method(), n()}, {.x = "method"}}) == "bars time: method, n");
  CHECK(chosen({{method(), n()}, {.kind = "heatmap"}}) == "heatmap time: n | method");
  CHECK(chosen({{method()}, {.kind = "lines"}}) == "lines time: method");
}

TEST_CASE("a hint that the rows cannot meet gives way") {
  CHECK(chosen({{n()}, {.kind = "heatmap"}}) == "lines time: n");
  CHECK(chosen({{n()}, {.kind = "timeline"}}) == "lines time: n");
  CHECK(chosen({{n()}, {.y = "bandwidth"}}) == "lines time: n");
}

TEST_CASE("a rate gets a chart of its own, unless y is given") {
  Study study{.axes = {n()},
              .results = [](const Values&) { return Results{{"time", 1.0}, {"bandwidth", 2.0}}; }};
  CHECK(chosen(study) == "lines time: n; lines bandwidth: n");
  study.hints.y = "bandwidth";
  CHECK(chosen(study) == "lines bandwidth: n");
}

TEST_CASE("phases replace plain bars, and accompany lines") {
  Study study{.axes = {method()},
              .metrics = {{.name = "load", .unit = "s", .is_phase = true}},
              .results = [](const Values&) { return Results{{"time", 1.0}, {"load", 0.5}}; }};
  CHECK(chosen(study) == "phases time: method");
  study.axes = {n()};
  CHECK(chosen(study) == "lines time: n; phases time: n");
}
