// Steps and rows with made-up figures, for the tests of what reads rows.
#pragma once

#include "scenario/scenario.hpp"

namespace cuassay::synthetic {

inline Parameter count(std::string name, std::int64_t default_value = 0) {
  return {.name = std::move(name), .type = Type::integer, .default_value = default_value};
}

/// A step that varies all its parameters.
inline Step step(std::vector<Parameter> parameters, std::vector<Metric> metrics = {}) {
  Step made;
  made.id = "scan";
  made.plugin = {
      .name = "made_up", .parameters = std::move(parameters), .metrics = std::move(metrics)};
  made.columns = Columns(made.plugin);
  for (std::size_t i = 0; i < made.plugin.parameters.size(); ++i) made.varied.push_back(i);
  return made;
}

/// Builds a row, which starts as `missing` on host "a".
class Point {
public:
  Point(const Step& of, const Values& parameters) : step_(&of) {
    row_.cells.resize(of.columns.all().size());
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      row_.cells[of.columns.parameter(i)] = parameters[i];
    }
    with("run", "made-up").with("step", of.id).with("point", "p1").with("host", "a");
  }

  Point& with(std::string_view column, Value value) {
    row_.cells[step_->columns.find(column).value()] = std::move(value);
    return *this;
  }

  /// `spread` is half the interval's width, over the time.
  Point& took(double time, double spread = 0.001) {
    with("time_low", time * (1 - spread)).with("time_high", time * (1 + spread));
    return with("time", time).with("converged", true).ended(Status::ok);
  }

  Point& ended(Status status, std::string reason = "") {
    row_.status = status;
    return with("status", std::string(name_of(status))).with("reason", std::move(reason));
  }

  Point& on(std::string host, std::int64_t device = 0) {
    return with("host", std::move(host)).with("device", device);
  }

  [[nodiscard]] const Step& step() const { return *step_; }
  [[nodiscard]] const Row& row() const { return row_; }

private:
  const Step* step_;
  Row row_;
};

} // namespace cuassay::synthetic
