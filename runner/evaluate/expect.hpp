#pragma once

#include "scenario/context.hpp"
#include "scenario/scenario.hpp"

namespace cuassay {

/// Makes an `ok` row `unmet` (its status, and its `status` and `reason` cells) if an expectation
/// is false, and sets `expectation_unevaluated` if one has no value to test or the row is skipped.
/// `combination` is StepPlan::combination_of the row's point.
void apply_expectations(const Step& step, const LaneContext& context, Row& row,
                        std::size_t combination);

} // namespace cuassay
