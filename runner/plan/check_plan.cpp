#include "model/format.hpp"
#include "plan/step_plan.hpp"

#include <algorithm>

namespace cuassay {

namespace {

/// Whether a step hands on several rows when all goes well.
bool selects_several(const Step& step, const std::optional<StepPlan>& plan) {
  if (!plan || plan->size() <= 1) return false;
  if (!step.has_select || step.select.top > 1) return true;
  return !step.sweep->where &&
         std::ranges::find_first_of(step.select.per, step.varied) != step.select.per.end();
}

void check_needs(const Scenario& scenario, const Step& step, const EarlyPlans& plans,
                 Diagnostics& diagnostics) {
  for (std::size_t k = 0; k < step.needs.size(); ++k) {
    const Step& earlier = scenario.steps[step.needs[k]];
    const Sweep::Need& need = step.sweep->needs[k];
    if (need.wants_one_row() && selects_several(earlier, plans[step.needs[k]])) {
      diagnostics.add(need.place,
                      formatted("step '{}' selects several rows, but this needs exactly "
                                "one; give it a 'select' such as {{min: time}}",
                                earlier.id));
    }
  }
}

} // namespace

EarlyPlans check_plan(const Scenario& scenario) {
  Diagnostics diagnostics(*scenario.origin);
  EarlyPlans plans;
  std::size_t points = 0, candidates = 0;
  for (const Step& step : scenario.steps) {
    check_needs(scenario, step, plans, diagnostics);
    plans.emplace_back();
    if (!is_known_early(step)) continue;
    diagnostics.attempt([&] {
      const StepPlan& plan = plans.back().emplace(step);
      points += plan.size();
      candidates += plan.candidates();
    });
    if (points > point_limit || candidates > candidate_limit) {
      diagnostics.add(too_many_points(step.sweep->place));
      break;
    }
  }
  diagnostics.throw_if_any();
  return plans;
}

} // namespace cuassay
