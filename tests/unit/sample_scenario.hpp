// Plugins that exist only as descriptions, for reading and planning scenarios without a worker.
#pragma once

#include "model/error.hpp"
#include "model/names.hpp"
#include "scenario/context.hpp"
#include "scenario/read.hpp"

namespace cuassay::sample {

inline Value integer(std::int64_t number) { return number; }

/// `demo` has a parameter of each kind. `strict` shares `n`, and `rows` has no default.
inline Description find_plugin(const std::string& name, double /*timeout*/) {
  const Parameter n{"n", "", "", Type::integer, integer(1), integer(0)};
  if (name == "strict") return {name, "", {n, {"rows", "", "", Type::integer}}};
  if (name != "demo") throw InputError("unknown plugin" + suggestion(name, {"demo", "strict"}));
  return {name,
          "",
          {n,
           {"k", "", "", Type::integer, integer(0)},
           {"x", "", "", Type::real, 0.0},
           {"method", "", "", Type::text, "stream", {}, {}, {"stream", "graph", "persistent"}},
           {"size", "", "B", Type::integer, integer(1024), integer(1), integer(1LL << 40)},
           {"delay", "", "s", Type::real, 0.0, 0.0},
           {"flag", "", "", Type::boolean, false},
           {"label", "", "", Type::text, ""}},
          {{"score"}}};
}

inline Scenario read(const std::string& text, std::vector<std::string> assignments = {},
                     std::vector<std::string> only_steps = {}) {
  return read_scenario({"s.yaml", text, std::move(assignments), std::move(only_steps)},
                       find_plugin);
}

/// An `ok` row with these cells, and the default of each other parameter.
inline Row row(const Step& step, const std::vector<std::pair<std::string, Value>>& cells) {
  Row made{Values(step.columns.all().size()), Status::ok};
  for (std::size_t i = 0; i < step.plugin.parameters.size(); ++i) {
    made.cells[step.columns.parameter(i)] = step.plugin.parameters[i].default_value;
  }
  for (const auto& [name, value] : cells) made.cells[step.columns.find(name).value()] = value;
  return made;
}

/// The message of the InputError that `work` throws; empty if it throws none.
template <class Work>
std::string error_from(const Work& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

} // namespace cuassay::sample
