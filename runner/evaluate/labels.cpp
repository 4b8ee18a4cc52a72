#include "evaluate/labels.hpp"

#include "model/format.hpp"
#include "model/readable.hpp"

namespace cuassay {

std::string assignment_label(const Column& parameter, const Value& value) {
  return formatted("{}={}", parameter.name, as_typed(value, parameter.unit));
}

std::string point_label(const Step& step, const Row& row) {
  return point_label(step, std::span(row.cells).subspan(step.columns.parameter(0)));
}

std::string point_label(const Step& step, std::span<const Value> parameters) {
  std::vector<std::string> parts;
  for (const std::size_t i : step.varied) {
    if (is_absent(parameters[i])) continue;
    parts.push_back(assignment_label(step.columns.all()[step.columns.parameter(i)], parameters[i]));
  }
  return joined(parts, " ");
}

std::string lane_label(const Value& host, const Value& device) {
  if (is_absent(device)) return to_text(host);
  return formatted("{} GPU {}", to_text(host), to_text(device));
}

} // namespace cuassay
