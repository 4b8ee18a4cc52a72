#include "evaluate/labels.hpp"

#include "model/format.hpp"
#include "model/readable.hpp"

#include <algorithm>

namespace cuassay {

std::string assignment_label(const Column& parameter, const Value& value) {
  return formatted("{}={}", parameter.name, as_typed(value, parameter.unit));
}

std::string point_label(const Step& step, const Row& row) {
  return point_label(step, std::span(row.cells).subspan(step.columns.parameter(0)));
}

std::string point_label(const Step& step, std::span<const Value> parameters) {
  return joined(point_assignments(step, parameters), " ");
}

std::vector<std::string> point_assignments(const Step& step, std::span<const Value> parameters) {
  std::vector<std::string> parts;
  for (const std::size_t i : step.varied) {
    if (is_absent(parameters[i])) continue;
    parts.push_back(assignment_label(step.columns.all()[step.columns.parameter(i)], parameters[i]));
  }
  return parts;
}

bool is_incidental(const Step& step, std::size_t parameter) {
  using std::ranges::contains;
  return contains(step.derived, parameter) && !contains(step.carried, parameter) &&
         !(step.key && contains(*step.key, parameter));
}

std::string lane_label(const Value& host, const Value& device) {
  if (is_absent(device)) return to_text(host);
  return formatted("{} GPU {}", to_text(host), to_text(device));
}

} // namespace cuassay
