// The parts of read_scenario. Each collects the mistakes that it can read past, and throws others.
#pragma once

#include "scenario/scope.hpp"

namespace cuassay {

/// read_scenario, for a file some of whose lines stand for `arguments`: see SourceText.
Scenario read_labelled(const ScenarioSource& source, const FindPlugin& find_plugin,
                       std::map<std::uint32_t, std::string> arguments);

/// Reads `vars`, or none, with each `--set` applied. Their lines are added to `origin`.
void read_vars(const Node* node, const std::vector<std::string>& assignments, Reading& reading,
               SourceText& origin, NodeStore& store);

/// Gives `measure` with what this key changes.
Measure read_measure(const Node& node, Measure measure, Scope& scope);

/// Throws unless this can name `what`, such as "a step".
void check_name(const std::string& name, std::string_view what, Place place);

/// The id of a step, as far as it can be told without loading its plugin.
std::string written_id(const Node& node);

/// Appends a step to the scenario. One whose plugin is unknown has no sweep.
void read_step(const Node& node, const Measure& defaults, Reading& reading);

/// Reads the keys that make a step's points.
void read_sweep(const Fields& fields, Scope& scope, Step& step, Sweep& sweep);

/// Reads a list, a range or a lone value.
List read_list(const Node& node, const Description& plugin, std::size_t index, Scope& scope);

/// Appends to a list, counting it against value_limit.
void add_item(List& list, Item item, Reading& reading);

/// Works out a list's values, if they are all known already.
void settle_list(List& list, const Description& plugin, Reading& reading);

/// The position of the first row of an axis that repeats an earlier one, if its values are known.
std::optional<std::size_t> first_repeat(const SweepAxis& axis);

/// Fills Step::varied, Step::derived and Step::carried.
void classify_parameters(Step& step, const Sweep& sweep, const std::vector<Step>& earlier);

/// The items of `1,2,$(min(3,4))` as YAML, split at its outer commas; `\,` is a comma. What begins
/// as a number stays unquoted, so that 1,000 is questioned as it is in a file. Throws InputError.
std::vector<std::string> yaml_items(std::string_view text);

} // namespace cuassay
