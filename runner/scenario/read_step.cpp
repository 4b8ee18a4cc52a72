#include "model/format.hpp"
#include "model/names.hpp"
#include "scenario/keys.hpp"
#include "scenario/readers.hpp"

#include <algorithm>

namespace cuassay {

namespace {

std::string read_text(const Node& node, const std::string& what, Scope& scope) {
  return to_text(scope.constant(node, {.name = what, .type = Type::text}));
}

std::size_t read_column(const Node& node, const Step& step, Scope& scope) {
  const std::string name = read_text(node, "a column's name", scope);
  const auto column = step.columns.find(name);
  if (!column) {
    throw Mistake(node.place, "unknown column " + in_quotes(name) +
                                  suggestion(name, names_in(step.columns.all())));
  }
  if (const std::string why = why_always_empty(step, *column); !why.empty()) {
    throw Mistake(node.place, why);
  }
  return *column;
}

std::vector<std::size_t> read_parameters(const Node& node, std::string_view what, const Step& step,
                                         Scope& scope) {
  std::vector<std::size_t> positions;
  if (node.is_list() && node.children.empty()) return positions;
  for (const Node* item : items_of(node, what)) {
    scope.diagnostics().attempt([&] {
      text_of(*item, "a parameter's name");
      const std::size_t position = parameter_named({item, item}, step.plugin);
      if (std::ranges::contains(positions, position)) {
        throw Mistake(item->place, in_quotes(item->text) + " is listed twice");
      }
      positions.push_back(position);
    });
  }
  return positions;
}

void read_select(const Node& node, Step& step, Scope& scope) {
  step.has_select = true;
  Select& select = step.select;
  const Fields fields(node, "'select'", names_in(select_keys), scope.diagnostics());
  fields.read("per",
              [&](const Node& per) { select.per = read_parameters(per, "'per'", step, scope); });
  fields.read("top", [&](const Node& top) {
    select.top = std::get<std::int64_t>(scope.constant(top, top_setting()));
  });
  select.highest = fields.find("max") != nullptr;
  if (select.highest == (fields.find("min") != nullptr)) {
    throw Mistake(node.place, "'select' needs either 'min' or 'max', as in {min: time}");
  }
  const Node& column = fields.required(select.highest ? "max" : "min");
  select.column = read_column(column, step, scope);
  if (!is_numeric(step.columns.all()[select.column].type)) {
    throw Mistake(column.place, "'select' needs a column of numbers");
  }
}

void read_chart(const Node& node, Step& step, Scope& scope) {
  Chart& chart = step.chart;
  const Fields fields(node, "'chart'", names_in(chart_keys), scope.diagnostics());
  const auto column = [&](std::string_view key, std::string& name) {
    fields.read(key, [&](const Node& value) {
      name = step.columns.all()[read_column(value, step, scope)].name;
    });
  };
  column("x", chart.x);
  column("y", chart.y);
  column("series", chart.series);
  fields.read("kind", [&](const Node& kind) {
    chart.kind = to_text(scope.constant(kind, chart_kind_setting()));
  });
  fields.read("log", [&](const Node& log) {
    chart.log_x = chart.log_y = false;
    if (log.is_list() && log.children.empty()) return;
    for (const Node* item : items_of(log, "'log'")) {
      const std::string axes = to_text(scope.constant(*item, chart_log_setting()));
      if (axes == "none" || axes == "false") continue;
      if (axes != "y") chart.log_x = true;
      if (axes != "x") chart.log_y = true;
    }
  });
}

void read_expectations(const Node& node, Step& step, Scope& scope) {
  std::vector<Term> terms;
  for (const Node* item : items_of(node, "'expect'")) {
    scope.diagnostics().attempt(
        [&] { terms.push_back(scope.condition(*item, "an expectation", Context::expect)); });
  }
  step.has_expectations = true;
  step.expectations = std::make_shared<const std::vector<Term>>(std::move(terms));
}

void read_tolerate(const Node& node, Step& step, Scope& scope) {
  if (node.is_list() && node.children.empty()) return;
  for (const Node* item : items_of(node, "'tolerate'")) {
    scope.diagnostics().attempt([&] {
      const Status status = *enum_named<Status>(to_text(scope.constant(*item, tolerate_setting())));
      if (std::ranges::contains(step.tolerate, status)) {
        throw Mistake(item->place, formatted("'{}' is listed twice", name_of(status)));
      }
      step.tolerate.push_back(status);
    });
  }
}

void read_plugin(const Node& node, Step& step, Scope& scope) {
  step.plugin_reference = read_text(node, "'plugin'", scope);
  if (step.plugin_reference.empty()) throw Mistake(node.place, "'plugin' is empty");
  try {
    step.plugin = scope.reading().find_plugin(step.plugin_reference, step.measure.timeout);
  } catch (const InputError& error) {
    throw Mistake(node.place, error.what());
  }
  step.columns = Columns(step.plugin);
}

void check_id(const Step& step, const Fields& fields, const Reading& reading, Place place) {
  const Node* written = fields.find("id");
  if (written != nullptr) {
    place = written->place;
    text_of(*written, "'id'");
  }
  check_name(step.id, "a step", place);
  const std::vector<Step>& earlier = reading.scenario.steps;
  if (std::ranges::contains(earlier, step.id, &Step::id)) {
    throw Mistake(place,
                  formatted("duplicate step id '{}'; give each step an 'id' of its own", step.id));
  }
}

} // namespace

std::string written_id(const Node& node) {
  std::string id;
  for (std::size_t i = 0; node.is_mapping() && i < node.children.size(); i += 2) {
    const std::string& key = node.children[i]->text;
    if (key == "id") return node.children[i + 1]->text;
    if (key == "plugin") id = node.children[i + 1]->text;
  }
  return id;
}

void read_step(const Node& node, const Measure& defaults, Reading& reading) {
  Diagnostics& diagnostics = reading.diagnostics;
  const Fields fields(node, "a step", names_in(step_keys), diagnostics);
  Step step{.id = written_id(node), .measure = defaults};
  const auto sweep = std::make_shared<Sweep>(Sweep{.place = node.place});
  Scope scope(reading, &step, sweep.get());

  fields.read("measure", [&](const Node& n) { step.measure = read_measure(n, defaults, scope); });
  fields.read("tolerate", [&](const Node& n) { read_tolerate(n, step, scope); });
  const bool has_plugin =
      diagnostics.attempt([&] { read_plugin(fields.required("plugin"), step, scope); });
  const bool has_id = fields.find("id") != nullptr;
  if (has_plugin && !has_id) step.id = step.plugin.name;
  if (has_plugin || has_id)
    diagnostics.attempt([&] { check_id(step, fields, reading, node.place); });
  if (has_plugin) {
    read_sweep(fields, scope, step, *sweep);
    fields.read("select", [&](const Node& n) { read_select(n, step, scope); });
    fields.read("expect", [&](const Node& n) { read_expectations(n, step, scope); });
    fields.read("key", [&](const Node& n) { step.key = read_parameters(n, "'key'", step, scope); });
    fields.read("chart", [&](const Node& n) { read_chart(n, step, scope); });
    classify_parameters(step, *sweep, reading.scenario.steps);
    step.sweep = sweep;
  }
  reading.scenario.steps.push_back(std::move(step));
}

} // namespace cuassay
