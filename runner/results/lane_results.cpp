#include "results/lane_results.hpp"

#include "evaluate/expect.hpp"
#include "evaluate/make_row.hpp"
#include "evaluate/select.hpp"
#include "journal/profiler_failures.hpp"
#include "system/interrupt.hpp"

#include <algorithm>

namespace cuassay {

namespace {

bool is_selected(const Step& step, const Row& row) {
  return row.cells[step.columns.at(Field::selected)] == Value(true);
}

} // namespace

LaneResults::LaneResults(const StoredRun& run, Lane lane, Ledger& ledger)
    : run_(run), lane_(std::move(lane)), ledger_(ledger),
      context_{lane_.origin.device, lane_.device_count,
               std::vector<Selection>(run.scenario.steps.size())},
      handed_on_(run.scenario.steps.size()) {}

std::optional<StepPlan> LaneResults::plan(const Step& step) {
  if (!std::ranges::all_of(step.needs, [&](std::size_t need) { return hand_on(need); })) return {};
  StepPlan plan(run_.scenario, step, context_);
  if (plan.obstacle() && !lane_.has_started) return {}; // Its device is not known yet.
  return plan;
}

bool LaneResults::hand_on(std::size_t position) {
  if (handed_on_[position]) return true;
  const Step& step = run_.scenario.steps[position];
  Selection selection{.skipped = true};
  bool finished = true;
  visit(step, [&](const Step& /*step*/, const Row& row, std::span<const Record> /*records*/) {
    finished = finished && row.status != Status::missing;
    selection.skipped = selection.skipped && row.status == Status::skipped;
    selection.for_want_of_gpu = selection.for_want_of_gpu || row.for_want_of_gpu;
    if (is_selected(step, row)) selection.rows.push_back(row);
  });
  selection.for_want_of_gpu = selection.for_want_of_gpu && selection.skipped;
  if (finished) context_.selections[position] = std::move(selection);
  handed_on_[position] = finished;
  return finished;
}

RecordKey LaneResults::key(const Step& step, const Values& point, std::uint32_t repeat) const {
  return {lane_.origin.lane, step.id, point_id(step.plugin, point), repeat};
}

std::optional<Status> LaneResults::recorded(const Step& step, const Values& point,
                                            std::uint32_t repeat) const {
  check_interrupted();
  return ledger_.status(key(step, point, repeat));
}

std::optional<Ledger::Found> LaneResults::read(const Step& step, const StepPlan& plan,
                                               std::size_t index, const RecordKey& key) const {
  std::optional<Ledger::Found> found = ledger_.read(key);
  if (!found || !found->record.lacked_baseline) return found;
  const Values baseline = plan.point(plan.baseline_of(index).value_or(index));
  return recorded(step, baseline, key.repeat) == Status::ok ? std::nullopt : std::move(found);
}

Turns LaneResults::turns(const Step& step, const StepPlan& plan, Share share, std::uint32_t repeat,
                         bool retry) const {
  if (plan.obstacle()) return {};
  return plan_turns(plan, share, repeat, retry, [&](std::size_t index, std::uint32_t which) {
    const Values point = plan.point(index);
    if (!plan.partner_of(index)) return recorded(step, point, which);
    check_interrupted();
    return read(step, plan, index, key(step, point, which)).transform([](const auto& found) {
      return found.record.status;
    });
  });
}

bool LaneResults::is_finished(bool retry) {
  for (const Step& step : run_.scenario.steps) {
    const std::optional<StepPlan> points = plan(step);
    if (!points) return false;
    for (std::uint32_t repeat = 0; repeat < step.measure.repeats; ++repeat) {
      const Turns all = turns(step, *points, {}, repeat, retry);
      if (std::ranges::contains(all, Duty::measure, &Turn::duty)) return false;
    }
  }
  return true;
}

LaneResults::Evaluated LaneResults::evaluate(const Step& step, const StepPlan& plan,
                                             std::size_t index, std::uint32_t repeats,
                                             std::optional<Ledger::Found> last) {
  const Values point = plan.point(index);
  const Origin* origin = &lane_.origin;
  Evaluated result;
  for (std::uint32_t repeat = 0; repeat < repeats; ++repeat) {
    std::optional<Ledger::Found> found = read(step, plan, index, key(step, point, repeat));
    if (found) origin = found->origin;
    result.records.push_back(found ? std::move(found->record)
                                   : Record{Status::missing, "it has not been run"});
    if (result.records.back().status != Status::ok) break;
  }
  if (last) {
    origin = last->origin;
    result.records.push_back(std::move(last->record));
  }
  result.row = make_row(
      step, {run_.manifest.id, *origin, &point, plan.baseline_of(index) == index, result.records});
  apply_expectations(step, context_, result.row, plan.combination_of(index));
  return result;
}

Row LaneResults::fresh_row(const Step& step, const StepPlan& plan, std::size_t index,
                           std::uint32_t repeat, Ledger::Found last) {
  return evaluate(step, plan, index, repeat, std::move(last)).row;
}

std::optional<std::vector<std::size_t>> LaneResults::choose(const Step& step,
                                                            const StepPlan& plan) {
  Selector selector(step);
  for (std::size_t index = 0; index < plan.size(); ++index) {
    check_interrupted();
    const Row row = evaluate(step, plan, index, step.measure.repeats).row;
    if (row.status == Status::missing) return std::nullopt;
    selector.offer(index, row);
  }
  return selector.selected();
}

void LaneResults::visit(const Step& step, const RowVisitor& visitor) {
  const std::optional<StepPlan> points = plan(step);
  if (!points || points->obstacle()) {
    const std::array records{
        points ? *points->obstacle()
               : Record{Status::missing, lane_.has_started ? "an earlier step has not finished"
                                                           : "its node never reported"}};
    Row row = make_row(step, {run_.manifest.id, lane_.origin, nullptr, false, records});
    row.cells[step.columns.at(Field::selected)] = false;
    row.expectation_unevaluated = step.has_expectations;
    visitor(step, row, records);
    return;
  }
  const auto failure = profiler_failure(run_.folder, step.id, lane_.origin.lane);
  const auto chosen = step.has_select ? choose(step, *points) : std::nullopt;
  for (std::size_t index = 0; index < points->size(); ++index) {
    check_interrupted();
    auto [row, records] = evaluate(step, *points, index, step.measure.repeats);
    row.cells[step.columns.at(Field::selected)] =
        step.has_select ? chosen && std::ranges::binary_search(*chosen, index)
                        : row.status == Status::ok;
    if (chosen && chosen->empty()) explain_empty_selection(step, row);
    if (failure && has_timings(row.status)) add_remark(step, row, *failure);
    // Earlier repeats of a point that later failed are not proven.
    visitor(step, row, has_timings(row.status) ? std::span(records) : std::span(records).last(1));
  }
}

std::vector<std::uint32_t> unfinished_sites(const StoredRun& run, bool retry) {
  Ledger ledger(run.folder);
  std::vector<std::uint32_t> sites;
  for (const Lane& lane : lanes_of(run.manifest)) {
    const std::uint32_t site = lane.origin.lane.site;
    if (!sites.empty() && sites.back() == site) continue;
    if (!LaneResults(run, lane, ledger).is_finished(retry)) sites.push_back(site);
  }
  return sites;
}

} // namespace cuassay
