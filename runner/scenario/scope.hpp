#pragma once

#include "scenario/node.hpp"
#include "scenario/read.hpp"
#include "scenario/sweep.hpp"

namespace cuassay {

/// What reading one scenario has gathered so far.
struct Reading {
  struct Var {
    const Node* node = nullptr; ///< As written, unless it was computed or is wrong.
    Symbol symbol;              ///< Of Type::none unless it is a single value.
  };

  Diagnostics& diagnostics;
  const FindPlugin& find_plugin;
  Scenario scenario;
  std::map<std::string, Var, std::less<>> vars;
  std::vector<std::string> ids; ///< Of every step, for telling a forward reference from a typo.
  std::size_t values = 0;

  /// Ends the reading once the total passes value_limit.
  void count_values(std::size_t count, Place place);
};

/// Where an expression stands, which decides what it can see.
enum class Context : std::uint8_t {
  constant, ///< Variables alone.
  axis,     ///< Also the device and earlier steps, for each row of which the step runs.
  params,   ///< As for an axis, and the point's other parameters.
  baseline, ///< The device, and earlier steps that select one row.
  where,    ///< The device, earlier steps and the point's parameters.
  expect,   ///< The device, earlier steps and all of the row.
};

/// Reads values and conditions, and records in a step what they refer to. Throws Mistakes.
class Scope {
public:
  /// Without a step and its sweep, only Context::constant can be read.
  explicit Scope(Reading& reading, Step* step = nullptr, Sweep* sweep = nullptr)
      : reading_(reading), step_(step), sweep_(sweep) {}

  [[nodiscard]] Reading& reading() const { return reading_; }
  [[nodiscard]] Diagnostics& diagnostics() const { return reading_.diagnostics; }

  /// The variable's own node if this one is just `$(vars.NAME)`, so that it can be a list.
  [[nodiscard]] const Node& follow(const Node& node) const;
  const Node& follow(Node&& node) const = delete;

  Term term(const Node& node, const Parameter& parameter, Context context);
  Value constant(const Node& node, const Parameter& parameter);
  Term condition(const Node& node, std::string_view what, Context context);
  Expression interpolation(const Node& node, Context context);

  /// The step with this id, which must come earlier and have been readable. Throws InputError.
  [[nodiscard]] std::size_t earlier_step(std::string_view id, Place place) const;

private:
  Expression parse(const Node& node, Context context, decltype(parse_expression)& parser);
  Symbol resolve(std::string_view name, Context context, Place place);
  [[nodiscard]] Symbol variable(std::string_view name, Place place) const;
  Symbol device_property(std::string_view name, Context context);
  Symbol earlier_column(std::string_view id, std::string_view name, Context context, Place place);
  [[nodiscard]] Symbol own_column(std::string_view name, Context context) const;
  [[nodiscard]] std::string hint_for_bare(std::string_view name) const;

  Reading& reading_;
  Step* step_;
  Sweep* sweep_;
};

/// Why no row of the step can have this column; empty if one can.
std::string why_always_empty(const Step& step, std::size_t column);

/// The position of the parameter that a key names. Throws a Mistake.
std::size_t parameter_named(const KeyValue& entry, const Description& plugin);

} // namespace cuassay
