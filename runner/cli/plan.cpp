#include "cli/load_scenario.hpp"
#include "model/format.hpp"
#include "model/point.hpp"
#include "model/readable.hpp"
#include "plan/step_plan.hpp"
#include "report/csv.hpp"
#include "report/text_table.hpp"

#include <algorithm>

namespace cuassay {

namespace {

constexpr std::size_t most_listed = 40;

/// The expression for each parameter whose value comes later, and the value of each other one
/// that is the same for all points.
Values outline(const Step& step) {
  const Sweep& sweep = *step.sweep;
  Values cells = sweep.fixed;
  for (const auto* settings : {&sweep.deferred, &sweep.computed}) {
    for (const Setting& setting : *settings)
      cells[setting.parameter] = setting.term.expression->text;
  }
  return cells;
}

std::string term_text(const Term& term, const Parameter& parameter) {
  return term.expression ? term.expression->text : as_typed(term.constant, parameter.unit);
}

std::string item_text(const Item& item, const Parameter& parameter) {
  if (const auto* term = std::get_if<Term>(&item)) return term_text(*term, parameter);
  const Range& range = *std::get<1>(item);
  return formatted("from {} to {} {} {}", term_text(range.from, parameter),
                   term_text(range.to, parameter), range.is_geometric ? "times" : "step",
                   term_text(range.by, range_stride(parameter, range.is_geometric)));
}

/// "1, 2, 3, ... 1000 (1000 values)"
std::string list_text(const List& list, const Parameter& parameter) {
  constexpr std::size_t most = 12, leading = 4;
  const std::size_t size = list.values ? list.values->size() : list.items.size();
  const auto text = [&](std::size_t i) {
    return list.values ? as_typed((*list.values)[i], parameter.unit)
                       : item_text(list.items[i], parameter);
  };
  std::vector<std::string> parts(size > most ? leading : size);
  for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = text(i);
  if (size > most) parts.push_back(formatted("... {} ({} values)", text(size - 1), size));
  return joined(parts);
}

/// What each parameter takes, in declared order.
std::vector<std::string> parameter_texts(const Step& step) {
  const std::vector<Parameter>& parameters = step.plugin.parameters;
  const Values cells = outline(step);
  std::vector<std::string> texts(parameters.size());
  for (std::size_t i = 0; i < texts.size(); ++i) texts[i] = as_typed(cells[i], parameters[i].unit);
  for (const SweepAxis& axis : step.sweep->axes) {
    for (const List& list : axis)
      texts[list.parameter] = list_text(list, parameters[list.parameter]);
  }
  return texts;
}

std::string points_table(const Step& step, const StepPlan& plan) {
  const std::vector<Parameter>& parameters = step.plugin.parameters;
  std::vector<TextTable::Heading> headings{{"point"}};
  for (const std::size_t p : step.varied) {
    headings.push_back({parameters[p].name, is_numeric(parameters[p].type)});
  }
  if (step.has_baseline) headings.push_back({""});
  TextTable table(headings);
  for (std::size_t i = 0; i < std::min(plan.size(), most_listed); ++i) {
    const Values values = plan.point(i);
    std::vector<std::string> cells{to_text(point_id(step.plugin, values))};
    for (const std::size_t p : step.varied)
      cells.push_back(as_typed(values[p], parameters[p].unit));
    if (step.has_baseline) cells.emplace_back(plan.baseline_of(i) == i ? "baseline" : "");
    table.add(std::move(cells));
  }
  if (plan.size() <= most_listed) return table.text(2);
  return table.text(2) + formatted("  and {} more; --csv lists all\n", plan.size() - most_listed);
}

std::string deferred_note(const Scenario& scenario, const Step& step) {
  std::vector<std::string> causes;
  for (std::size_t k = 0; k < step.needs.size(); ++k) {
    if (step.sweep->needs[k].shapes_plan)
      causes.push_back("step " + scenario.steps[step.needs[k]].id);
  }
  if (step.sweep->device_shapes_plan) causes.emplace_back("the device");
  return "deferred, as its points depend on " + joined(causes, " and ");
}

void print_listing(const Scenario& scenario, const EarlyPlans& plans) {
  std::size_t points = 0, deferred = 0;
  for (std::size_t s = 0; s < plans.size(); ++s) {
    const Step& step = scenario.steps[s];
    const std::size_t size = plans[s] ? plans[s]->size() : 0;
    points += size;
    if (!plans[s]) ++deferred;
    print(formatted("{} ({}): {}\n", step.id, step.plugin.name,
                    plans[s] ? counted(size, "point") : deferred_note(scenario, step)));
    const std::vector<std::string> texts = parameter_texts(step);
    for (std::size_t p = 0; p < texts.size(); ++p) {
      print(formatted("  {}: {}\n", step.plugin.parameters[p].name, printable(texts[p])));
    }
    print(size > 1 ? "\n" + points_table(step, *plans[s]) + "\n" : "\n");
  }
  print(formatted("{}: {}, {}{}\n", printable(scenario.name), counted(plans.size(), "step"),
                  counted(points, "point"),
                  deferred > 0 ? " and those of " + counted(deferred, "deferred step") : ""));
}

/// Writes a line for each point. A deferred step has one line, which says what each value will be.
class CsvPlan {
public:
  explicit CsvPlan(const Scenario& scenario) {
    for (const Step& step : scenario.steps) {
      for (const Parameter& parameter : step.plugin.parameters) {
        if (!index_named(columns_, parameter.name)) columns_.push_back({parameter.name});
      }
    }
    print(csv_header(columns_));
  }

  void write(const Step& step, const std::optional<StepPlan>& plan) const {
    constexpr std::size_t buffer_size = std::size_t{1} << 16U;
    Values cells(columns_.size());
    cells[0] = step.id;
    std::vector<Value*> targets;
    targets.reserve(step.plugin.parameters.size());
    for (const Parameter& parameter : step.plugin.parameters) {
      targets.push_back(&cells[*index_named(columns_, parameter.name)]);
    }
    std::string out;
    const auto add = [&](std::string point, const Values& values) {
      cells[1] = std::move(point);
      for (std::size_t p = 0; p < values.size(); ++p) *targets[p] = values[p];
      append_csv_line(out, cells);
      if (out.size() < buffer_size) return;
      print(out);
      out.clear();
    };
    Values values;
    if (plan) {
      for (std::size_t i = 0; i < plan->size(); ++i) {
        plan->fill(i, values);
        add(to_text(point_id(step.plugin, values)), values);
      }
    } else {
      values = outline(step);
      const std::vector<std::string> texts = parameter_texts(step);
      for (std::size_t p = 0; p < values.size(); ++p) {
        if (is_absent(values[p])) values[p] = texts[p];
      }
      add("deferred", values);
    }
    print(out);
  }

private:
  std::vector<Column> columns_{{"step"}, {"point"}};
};

} // namespace

ExitCode plan_command(const PlanOptions& options) {
  const Scenario scenario = load_scenario(options.scenario).scenario;
  const EarlyPlans plans = check_plan(scenario);
  if (!options.csv) {
    print_listing(scenario, plans);
    return ExitCode::success;
  }
  const CsvPlan csv(scenario);
  for (std::size_t s = 0; s < plans.size(); ++s) csv.write(scenario.steps[s], plans[s]);
  return ExitCode::success;
}

} // namespace cuassay
