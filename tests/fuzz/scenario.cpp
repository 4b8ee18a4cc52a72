#include "fuzz/require.hpp"
#include "model/point.hpp"
#include "plan/step_plan.hpp"
#include "unit/sample_scenario.hpp"

#include <set>

namespace {

using namespace cuassay;

/// Checks the first points of a step, and hands on one or two of them as if they had run.
Selection walk(const Scenario& scenario, const Step& step, const LaneContext& context) {
  const StepPlan plan(scenario, step, context);
  require(plan.obstacle().has_value() == (plan.size() == 0), "a step has points or an obstacle");
  Selection selection;
  std::set<PointId> ids;
  for (std::size_t i = 0; i < std::min<std::size_t>(plan.size(), 50); ++i) {
    const Values point = plan.point(i);
    require(ids.insert(point_id(step.plugin, point)).second, "points differ");
    require(plan.group_of(i) <= i, "groups are numbered as they appear");
    require(plan.group_of(plan.baseline_of(i).value_or(i)) == plan.group_of(i),
            "a point is in its baseline's group");
    Row row = sample::row(step, {{"time", 1e-3}, {"artifacts", "folder"}});
    for (std::size_t p = 0; p < point.size(); ++p) {
      require(type_of(point[p]) == step.plugin.parameters[p].type, "a value has its declared type");
      row.cells[step.columns.parameter(p)] = point[p];
    }
    if (i < (step.has_select ? 1U : 2U)) selection.rows.push_back(std::move(row));
  }
  return selection;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Scenario scenario;
  try {
    scenario = sample::read({reinterpret_cast<const char*>(data), size});
    check_plan(scenario);
  } catch (const InputError& error) {
    require(std::string_view(error.what()).starts_with("s.yaml:"), "an error has its place");
    return 0;
  }
  LaneContext context{Device{.sm_count = 4, .memory = 1 << 20}, 1};
  for (const Step& step : scenario.steps) {
    Selection selection = walk(scenario, step, context);
    context.selections.push_back(std::move(selection));
  }
  return 0;
}
