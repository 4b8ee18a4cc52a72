#include "model/format.hpp"
#include "plan/step_plan.hpp"

#include <algorithm>

namespace cuassay {

namespace {

using Sizes = std::vector<std::optional<std::size_t>>;

/// Whether a step of this size hands on several rows when all goes well.
bool selects_several(const Step& step, std::optional<std::size_t> size) {
  if (size.value_or(0) <= 1) return false;
  if (!step.has_select || step.select.top > 1) return true;
  return !step.sweep->where &&
         std::ranges::find_first_of(step.select.per, step.varied) != step.select.per.end();
}

void check_needs(const Scenario& scenario, const Step& step, const Sizes& sizes,
                 Diagnostics& diagnostics) {
  for (std::size_t k = 0; k < step.needs.size(); ++k) {
    const Step& earlier = scenario.steps[step.needs[k]];
    const Sweep::Need& need = step.sweep->needs[k];
    if (need.wants_one_row() && selects_several(earlier, sizes[step.needs[k]])) {
      diagnostics.add(need.place,
                      formatted("step '{}' selects several rows, but this needs exactly "
                                "one; give it a 'select' such as {{min: time}}",
                                earlier.id));
    }
  }
}

} // namespace

Sizes check_plan(const Scenario& scenario) {
  Diagnostics diagnostics(*scenario.origin);
  Sizes sizes;
  std::size_t points = 0, candidates = 0;
  for (const Step& step : scenario.steps) {
    check_needs(scenario, step, sizes, diagnostics);
    sizes.emplace_back();
    if (!is_known_early(step)) continue;
    diagnostics.attempt([&] {
      const StepPlan plan(step);
      sizes.back() = plan.size();
      points += plan.size();
      candidates += plan.candidates();
    });
    if (points > point_limit || candidates > candidate_limit) {
      diagnostics.add(too_many_points(step.sweep->place));
      break;
    }
  }
  diagnostics.throw_if_any();
  return sizes;
}

} // namespace cuassay
