#include "model/format.hpp"
#include "model/names.hpp"
#include "model/readable.hpp"
#include "scenario/keys.hpp"
#include "scenario/readers.hpp"
#include "scenario/yaml.hpp"

#include <algorithm>
#include <ranges>

namespace cuassay {

namespace {

constexpr std::size_t step_limit = 5000;

std::string stem_of(std::string_view file) {
  file.remove_prefix(file.rfind('/') + 1);
  const std::size_t dot = file.rfind('.');
  return std::string(dot == 0 ? file : file.substr(0, dot));
}

/// The top mapping, less the keys that only hold anchors and those that have slipped out of a step.
Node top_level(const Node& root, Diagnostics& diagnostics) {
  Node top{.kind = Node::Kind::mapping, .place = root.place};
  for (const KeyValue& entry : entries_of(root, "a scenario")) {
    const std::string& key = entry.key->text;
    if (key.starts_with("x-")) continue;
    if (key != "measure" && std::ranges::contains(step_keys, key, &Key::name)) {
      diagnostics.add(entry.key->place,
                      formatted("unknown key '{}' here; it belongs in a step, under 'steps'", key));
      continue;
    }
    top.children.insert(top.children.end(), {entry.key, entry.value});
  }
  return top;
}

void read_steps(const Node& node, const Measure& measure, Reading& reading) {
  const std::vector<const Node*> steps = items_of(node, "'steps'");
  if (steps.size() > step_limit) {
    throw Mistake(node.place, formatted("a scenario has at most {} steps", step_limit));
  }
  for (const Node* step : steps) reading.ids.push_back(written_id(*step));
  for (const Node* step : steps) {
    reading.diagnostics.attempt([&] { read_step(*step, measure, reading); });
  }
}

void read_document(const ScenarioSource& source, SourceText& origin, Reading& reading) {
  NodeStore store;
  const Node top = top_level(parse_yaml(origin, store, reading.diagnostics), reading.diagnostics);
  const Fields fields(top, "a scenario", names_in(scenario_keys), reading.diagnostics);
  Scenario& scenario = reading.scenario;
  Scope scope(reading);
  read_vars(fields.find("vars"), source.assignments, reading, origin, store);

  scenario.name = stem_of(source.file);
  fields.read("name", [&](const Node& node) {
    scenario.name = to_text(scope.constant(node, {.name = "'name'", .type = Type::text}));
    if (trimmed(scenario.name).empty()) throw Mistake(node.place, "'name' is empty");
  });
  fields.read("description", [&](const Node& node) {
    if (node.kind != Node::Kind::nothing)
      scenario.description = trimmed(text_of(node, "'description'"));
  });
  fields.read("seed", [&](const Node& node) {
    scenario.seed = std::get<std::int64_t>(scope.constant(node, seed_setting()));
  });
  fields.read("gpu", [&](const Node& node) {
    scenario.gpu_optional = to_text(scope.constant(node, gpu_setting())) == "optional";
  });
  Measure measure;
  fields.read("measure", [&](const Node& node) { measure = read_measure(node, measure, scope); });
  read_steps(fields.required("steps"), measure, reading);
}

/// Keeps the steps with these ids, and those that they need.
void keep_steps(std::vector<Step>& steps, const std::vector<std::string>& wanted) {
  const auto ids = std::ranges::to<std::vector>(std::views::transform(steps, &Step::id));
  std::vector<bool> is_kept(steps.size());
  for (const std::string& id : wanted) {
    const auto found = std::ranges::find(ids, id);
    if (found == ids.end()) {
      throw InputError("--step: unknown step " + in_quotes(id) + suggestion(id, ids));
    }
    is_kept[found - ids.begin()] = true;
  }
  for (std::size_t i = steps.size(); i-- > 0;) {
    if (!is_kept[i]) continue;
    for (const std::size_t need : steps[i].needs) is_kept[need] = true;
  }
  std::vector<Step> kept;
  std::vector<std::size_t> new_position(steps.size());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (!is_kept[i]) continue;
    new_position[i] = kept.size();
    for (std::size_t& need : steps[i].needs) need = new_position[need];
    kept.push_back(std::move(steps[i]));
  }
  steps = std::move(kept);
}

} // namespace

Scenario read_labelled(const ScenarioSource& source, const FindPlugin& find_plugin,
                       std::map<std::uint32_t, std::string> arguments) {
  if (source.bytes.size() > scenario_size_limit) {
    throw InputError(formatted("{}:1:1: the file is too large; a scenario is at most {} MiB",
                               printable(source.file), scenario_size_limit >> 20U));
  }
  const auto origin =
      std::make_shared<SourceText>(SourceText{source.file, source.bytes, std::move(arguments)});
  Diagnostics diagnostics(*origin);
  Reading reading{diagnostics, find_plugin};
  diagnostics.attempt([&] { read_document(source, *origin, reading); });
  diagnostics.throw_if_any();
  if (!source.only_steps.empty()) keep_steps(reading.scenario.steps, source.only_steps);
  reading.scenario.origin = origin;
  return std::move(reading.scenario);
}

Scenario read_scenario(const ScenarioSource& source, const FindPlugin& find_plugin) {
  return read_labelled(source, find_plugin, {});
}

} // namespace cuassay
