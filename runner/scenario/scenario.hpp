#pragma once

#include "model/measure.hpp"
#include "model/row.hpp"

#include <memory>

namespace cuassay {

struct SourceText;
struct Sweep;
struct Term;

/// Hints for a step's chart. What is empty is chosen from the sweep.
struct Chart {
  std::string x, y, series; ///< Column names.
  std::string kind;         ///< "lines", "bars", "heatmap", "phases" or "timeline".
  std::optional<bool> log_x, log_y;
};

struct Select {
  std::size_t column = 0;
  bool highest = false;
  std::vector<std::size_t> per; ///< Positions in plugin.parameters.
  std::size_t top = 1;
};

struct Step {
  std::string id;
  std::string plugin_reference; ///< As written: a name, or a path.
  Description plugin;
  Columns columns;
  Measure measure;
  std::vector<Status> tolerate;
  Chart chart;

  // These hold positions in plugin.parameters.
  std::vector<std::size_t> varied;  ///< Those that can differ between points, slowest first.
  std::vector<std::size_t> derived; ///< Those whose values come from an earlier step.
  /// Those that tell rows apart and are derived, yet rest on no result: with a winner for each
  /// size, the size.
  std::vector<std::size_t> carried;
  std::optional<std::vector<std::size_t>> key;

  bool has_baseline = false;
  bool has_select = false;
  bool has_expectations = false;
  std::vector<std::size_t> needs; ///< The earlier steps that it refers to, as positions.

  Select select; ///< If `has_select`.
  std::shared_ptr<const Sweep> sweep;
  std::shared_ptr<const std::vector<Term>> expectations;
};

struct Variable {
  std::string name;
  Value value; ///< A list or a range is text here.
  std::string unit;
};

struct Scenario {
  std::string name; ///< Any text: make it safe before it names a folder.
  std::string description;
  std::uint64_t seed = 0;
  bool gpu_optional = false;
  std::vector<Variable> vars; ///< With `--set` applied.
  std::vector<Step> steps;
  std::shared_ptr<const SourceText> origin; ///< For placing mistakes that planning finds.
};

} // namespace cuassay
