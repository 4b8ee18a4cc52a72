// Made-up sweeps for the tests of charts.
#pragma once

#include "report/chart/dataset.hpp"
#include "unit/synthetic_rows.hpp"

#include <functional>

namespace cuassay::test {

struct Swept {
  std::string name;
  Values values;
  std::string unit;
};

inline Values integers(std::int64_t from, std::int64_t to, std::int64_t times = 1) {
  Values values;
  for (std::int64_t v = from; v <= to; v = times == 1 ? v + 1 : v * times) values.emplace_back(v);
  return values;
}

inline Values texts(const std::vector<std::string>& all) { return {all.begin(), all.end()}; }

inline Step step_over(const std::vector<Swept>& axes, std::vector<Metric> metrics = {}) {
  std::vector<Parameter> parameters;
  parameters.reserve(axes.size());
  for (const Swept& axis : axes) {
    parameters.push_back({.name = axis.name, .unit = axis.unit, .type = type_of(axis.values[0])});
  }
  return synthetic::step(std::move(parameters), std::move(metrics));
}

using Results = std::map<std::string, Value>;

inline Row row_of(const Step& step, const Values& values, const Results& results) {
  synthetic::Point point(step, values);
  for (const auto& [name, value] : results) point.with(name, value);
  return point.ended(Status::ok).row();
}

inline std::vector<Values> every_point(const std::vector<Swept>& axes) {
  std::vector<Values> points(1);
  for (const Swept& axis : axes) {
    std::vector<Values> longer;
    for (const Values& point : points) {
      for (const Value& value : axis.values) longer.emplace_back(point).push_back(value);
    }
    points = std::move(longer);
  }
  return points;
}

/// Every combination of the axes, in each run, on each lane.
struct Study {
  std::vector<Swept> axes;
  Chart hints;
  std::vector<Metric> metrics;
  std::vector<std::string> runs{"first"}, lanes{""};
  std::function<Results(const Values&)> results = [](const Values&) {
    return Results{{"time", 1e-3}};
  };

  [[nodiscard]] Dataset data() const {
    Step step = step_over(axes, metrics);
    step.chart = hints;
    Dataset made;
    for (const std::string& run : runs) {
      made.begin(step, run, "");
      for (const std::string& lane : lanes) {
        for (const Values& at : every_point(axes)) made.add(row_of(step, at, results(at)), lane);
      }
    }
    return made;
  }
};

} // namespace cuassay::test
