#include "plan/step_plan.hpp"

#include "model/format.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace cuassay {

namespace {

constexpr std::uint32_t none = UINT32_MAX;

Record stopped(Status status, std::string reason, bool for_want_of_gpu = false) {
  return {.status = status, .reason = std::move(reason), .for_want_of_gpu = for_want_of_gpu};
}

std::optional<Record> lacking_rows(const Scenario& scenario, const Step& step,
                                   const LaneContext& context) {
  std::optional<Record> skipped;
  for (std::size_t k = 0; k < step.needs.size(); ++k) {
    const Selection& selection = context.selections.at(step.needs[k]);
    const std::string& id = scenario.steps[step.needs[k]].id;
    if (selection.rows.size() > 1 && step.sweep->needs[k].wants_one_row()) {
      return stopped(Status::error, formatted("step '{}' must select exactly one row, not {}", id,
                                              selection.rows.size()));
    }
    if (!selection.rows.empty()) continue;
    if (!selection.skipped) {
      return stopped(Status::blocked, formatted("step '{}' selected no row", id));
    }
    if (!skipped) {
      skipped = stopped(Status::skipped, formatted("step '{}' was skipped", id),
                        selection.for_want_of_gpu);
    }
  }
  return skipped;
}

std::uint64_t hash_of(const Values& point) {
  return std::ranges::fold_left(point, std::uint64_t{0}, [](std::uint64_t hash, const Value& v) {
    return quick_hash(v, hash);
  });
}

bool where_uses_computed(const Sweep& sweep) {
  return sweep.where && std::ranges::any_of(uses_of(*sweep.where), [&](const Use& use) {
           return use.reference.table == own_table &&
                  std::ranges::contains(sweep.computed, use.reference.index, &Setting::parameter);
         });
}

} // namespace

StepPlan::StepPlan(const Scenario& scenario, const Step& step, const LaneContext& context)
    : step_(&step), obstacle_(lacking_rows(scenario, step, context)) {
  if (!obstacle_ && step_->sweep->needs_gpu && !context.device) {
    obstacle_ =
        stopped(Status::skipped, "it uses a property of the device, and there is no GPU", true);
  }
  if (!obstacle_) expand(*scenario.origin, context);
}

StepPlan::StepPlan(const Step& step) : step_(&step) {
  keep_points({});
  if (size_ == 0) throw Mistake(step_->sweep->where->place, "'where' keeps no point");
  if (step.has_baseline) form_groups({});
}

void StepPlan::expand(const SourceText& origin, const LaneContext& context) {
  try {
    keep_points(context);
    if (size_ == 0) {
      obstacle_ = stopped(Status::skipped, "'where' keeps no point",
                          step_->sweep->device_shapes_plan && !context.device);
    } else if (step_->has_baseline) {
      form_groups(Bindings(*step_, context).tables(0));
    }
  } catch (const NoValue& lack) {
    obstacle_ = stopped(lack.of_device ? Status::skipped : Status::blocked, lack.what());
  } catch (const Mistake& mistake) {
    const auto argument = origin.arguments.find(mistake.place.line);
    const std::string place = argument != origin.arguments.end()
                                  ? argument->second
                                  : formatted("line {}", mistake.place.line + 1);
    obstacle_ = stopped(Status::error, formatted("{}: {}", place, mistake.what()));
  }
  if (obstacle_) size_ = 0;
}

void StepPlan::keep_points(const LaneContext& context) {
  const Sweep& sweep = *step_->sweep;
  grid_ = Grid(*step_, context);
  if (!sweep.computed.empty()) context_ = context;
  size_ = grid_.size();
  if (!sweep.where && sweep.computed.empty() && !grid_.may_repeat()) return;

  Bindings bindings(*step_, context);
  std::unordered_set<std::uint64_t> seen;
  Values point = sweep.fixed;
  // Where it can, `where` goes first, so that it can guard a computed value against bad operands.
  const bool where_is_last = where_uses_computed(sweep);
  for (std::size_t position = 0; position < grid_.size(); ++position) {
    grid_.fill(position, point);
    const Tables& tables = bindings.tables(grid_.block_of(position), &point);
    const auto holds = [&] {
      return !sweep.where || std::get<bool>(value_of(*sweep.where, tables));
    };
    if (!where_is_last && !holds()) continue;
    compute(tables, point);
    if (where_is_last && !holds()) continue;
    if (grid_.may_repeat() && !seen.insert(hash_of(point)).second) continue;
    if (kept_.size() == point_limit) throw too_many_points(sweep.place);
    kept_.push_back(static_cast<std::uint32_t>(position));
  }
  size_ = kept_.size();
}

void StepPlan::compute(const Tables& tables, Values& point) const {
  for (const Setting& setting : step_->sweep->computed) {
    point[setting.parameter] =
        value_of(setting.term, tables, step_->plugin.parameters[setting.parameter]);
  }
}

void StepPlan::form_groups(const Tables& tables) {
  Values wanted;
  for (const Setting& setting : step_->sweep->baseline) {
    wanted.push_back(value_of(setting.term, tables, step_->plugin.parameters[setting.parameter]));
  }
  // Each point's key is the hash that its baseline would have.
  std::vector<std::uint64_t> keys(size_);
  std::unordered_map<std::uint64_t, std::uint32_t> present;
  Values values;
  for (std::uint32_t i = 0; i < size_; ++i) {
    fill(i, values);
    bool is_baseline = true;
    for (std::size_t k = 0; k < wanted.size(); ++k) {
      is_baseline &=
          std::exchange(values[step_->sweep->baseline[k].parameter], wanted[k]) == wanted[k];
    }
    keys[i] = hash_of(values);
    if (is_baseline) present.emplace(keys[i], i);
  }
  if (present.empty()) {
    throw Mistake(step_->sweep->baseline_place,
                  "the baseline is not among the step's points; add its values to the sweep");
  }

  baselines_.assign(size_, none);
  groups_.assign(size_, none);
  std::uint32_t groups = 0;
  for (std::uint32_t i = 0; i < size_; ++i) {
    if (const auto found = present.find(keys[i]); found != present.end()) {
      baselines_[i] = found->second;
    }
    std::uint32_t& group = groups_[baselines_[i] == none ? i : baselines_[i]];
    if (group == none) group = groups++;
    groups_[i] = group;
  }
  if (groups == size_ && present.size() < size_ && is_known_early(*step_)) {
    throw Mistake(step_->sweep->baseline_place,
                  "no point differs from a baseline in these parameters "
                  "alone; name here all in which they differ");
  }
}

const std::optional<Record>& StepPlan::obstacle() const { return obstacle_; }

std::size_t StepPlan::size() const { return size_; }

void StepPlan::fill(std::size_t index, Values& values) const {
  values = step_->sweep->fixed;
  grid_.fill(position_of(index), values);
  if (step_->sweep->computed.empty()) return;
  compute(Bindings(*step_, context_).tables(combination_of(index), &values), values);
}

Values StepPlan::point(std::size_t index) const {
  Values values;
  fill(index, values);
  return values;
}

std::optional<std::size_t> StepPlan::baseline_of(std::size_t index) const {
  if (baselines_.empty() || baselines_[index] == none) return std::nullopt;
  return baselines_[index];
}

std::optional<std::size_t> StepPlan::partner_of(std::size_t index) const {
  const std::optional<std::size_t> baseline = baseline_of(index);
  return baseline == index ? std::nullopt : baseline;
}

std::size_t StepPlan::group_of(std::size_t index) const {
  return groups_.empty() ? index : groups_[index];
}

std::size_t StepPlan::combination_of(std::size_t index) const {
  return grid_.block_of(position_of(index));
}

std::size_t StepPlan::position_of(std::size_t index) const {
  return kept_.empty() ? index : kept_[index];
}

bool is_known_early(const Step& step) {
  return !step.sweep->device_shapes_plan &&
         std::ranges::none_of(step.sweep->needs, &Sweep::Need::shapes_plan);
}

} // namespace cuassay
