// Short names for points and lanes. They hold users' text as it is: escape them when shown.
#pragma once

#include "scenario/scenario.hpp"

#include <span>

namespace cuassay {

/// "n=16Mi"
std::string assignment_label(const Column& parameter, const Value& value);

/// "method=stream n=512": the parameters that tell a step's points apart.
std::string point_label(const Step& step, const Row& row);
std::string point_label(const Step& step, std::span<const Value> parameters);

/// The parts of that label.
std::vector<std::string> point_assignments(const Step& step, std::span<const Value> parameters);

/// Whether the parameter is no part of a point's identity, as it can change with an earlier step's
/// results and `key` does not name it.
bool is_incidental(const Step& step, std::size_t parameter);

/// "node7 GPU 3", or the host alone.
std::string lane_label(const Value& host, const Value& device);

} // namespace cuassay
