#pragma once

#include "model/measure.hpp"

#include <span>

namespace cuassay {

/// Whether the median is known to `precision` or to one tick, and the earlier and later halves of
/// the samples agree as closely. The halves expose drift, which the interval alone would hide.
bool has_converged(std::span<const double> samples, double precision, double tick);

enum class Progress { sampling, converged, out_of_budget };

/// What to do after a sample. `baseline` is empty for a lone point; `elapsed` is in seconds a
/// point.
Progress assess(std::span<const double> samples, std::span<const double> baseline, double elapsed,
                const Measure& measure, double tick);

} // namespace cuassay
