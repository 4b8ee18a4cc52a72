// The keys of the scenario language, for its reader and its JSON Schema alike.
#pragma once

#include "model/description.hpp"
#include "scenario/node.hpp"

namespace cuassay {

inline constexpr std::array scenario_keys{
    Key{"name", "Names the results folder; the file's name if left out"},
    Key{"description", "What the scenario is for"},
    Key{"vars", "Values to use as $(vars.NAME), and to override with --set NAME=VALUE"},
    Key{"measure", "How every step is measured"},
    Key{"seed", "The same seed gives the same inputs"},
    Key{"gpu", "'optional' excuses all that is skipped for want of a GPU"},
    Key{"steps", "What to run, in order"},
};

inline constexpr std::array step_keys{
    Key{"id", "Names the step and its CSV file; the plugin's name if left out"},
    Key{"plugin", "A plugin's name, or its path relative to the scenario"},
    Key{"params", "Parameters that have one value"},
    Key{"sweep", "Every combination of these values; the last axis changes fastest"},
    Key{"zip", "The slowest axis: lists that advance together"},
    Key{"cases", "The slowest axis: a list of mappings"},
    Key{"where", "Keeps the points for which this expression holds"},
    Key{"baseline", "Points that differ from it only here gain a speedup"},
    Key{"select", "The rows that later steps see"},
    Key{"inherit", "An earlier step's id: take the parameters of each row selected there"},
    Key{"expect", "Expressions that each row must satisfy"},
    Key{"tolerate", "Statuses that do not fail the run"},
    Key{"key", "The parameters on which 'compare' matches rows"},
    Key{"chart", "How the step is drawn"},
    Key{"measure", "How this step is measured"},
};

inline constexpr std::array range_keys{
    Key{"from", "The first value"},
    Key{"to", "The last value, if the range reaches it"},
    Key{"step", "What to add each time"},
    Key{"times", "What to multiply by each time"},
};

inline constexpr std::array select_keys{
    Key{"min", "Select the row with the least in this column"},
    Key{"max", "Select the row with the most in this column"},
    Key{"per", "Select separately for each value of these parameters"},
    Key{"top", "How many rows to select"},
};

inline constexpr std::array chart_keys{
    Key{"x", "The column along the bottom"},
    Key{"y", "The column to draw"},
    Key{"series", "The column that tells lines or bars apart"},
    Key{"kind", "The kind of chart"},
    Key{"log", "Which axes are logarithmic"},
};

// Keys that take a single value are described as parameters are.
const std::vector<Parameter>& measure_settings();
const Parameter& seed_setting();
const Parameter& gpu_setting();
const Parameter& top_setting();
const Parameter& tolerate_setting();
const Parameter& chart_kind_setting();
const Parameter& chart_log_setting();

} // namespace cuassay
