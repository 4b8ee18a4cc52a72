#include "scenario/readers.hpp"

#include <algorithm>

namespace cuassay {

namespace {

using std::ranges::contains;

/// Whether a column can differ between the rows that a step selects.
bool differs_among_selected(const Step& step, std::size_t column) {
  if (step.varied.empty()) return false;
  if (step.has_select && step.select.per.empty() && step.select.top == 1) return false;
  return step.columns.all()[column].role != Role::parameter ||
         contains(step.varied, column - step.columns.parameter(0));
}

/// Whether a column of the rows that a step selects can change with what was measured, or is
/// one that its `key` lets change.
bool may_change(const Step& step, std::size_t column) {
  if (step.columns.all()[column].role != Role::parameter) return true;
  const std::size_t parameter = column - step.columns.parameter(0);
  if (step.key && !contains(*step.key, parameter)) return true;
  if (contains(step.derived, parameter) && !contains(step.carried, parameter)) return true;
  return step.has_select && contains(step.varied, parameter) &&
         !contains(step.select.per, parameter);
}

/// Whether a step keeps its rows apart by this column, even where it has one value.
bool keeps_apart(const Step& step, std::size_t column) {
  const std::size_t parameter = column - step.columns.parameter(0);
  return contains(step.select.per, parameter) || contains(step.carried, parameter);
}

} // namespace

void classify_parameters(Step& step, const Sweep& sweep, const std::vector<Step>& earlier) {
  std::vector<bool> is_chosen(step.plugin.parameters.size()), is_apart(is_chosen.size());
  const auto classify = [&](std::size_t parameter, const std::vector<Use>& uses, bool is_varied) {
    bool is_derived = false;
    for (const Use& use : uses) {
      const auto [table, index] = use.reference;
      if (table == own_table) {
        is_derived |= contains(step.derived, index);
        is_varied |= contains(step.varied, index);
        if (is_chosen[index]) is_chosen[parameter] = true;
      } else if (table >= first_step_table) {
        const Step& source = earlier[step.needs[table - first_step_table]];
        is_derived = true;
        is_varied |= differs_among_selected(source, index);
        if (may_change(source, index)) is_chosen[parameter] = true;
        if (keeps_apart(source, index)) is_apart[parameter] = true;
      }
    }
    if (is_derived && !contains(step.derived, parameter)) step.derived.push_back(parameter);
    if (is_varied && !contains(step.varied, parameter)) step.varied.push_back(parameter);
  };
  for (const Setting& setting : sweep.deferred) {
    classify(setting.parameter, uses_of(setting.term), false);
  }
  for (const SweepAxis& axis : sweep.axes) {
    for (const List& list : axis) {
      const bool differs = list.values && !list.values->is_chain_of(std::equal_to{});
      classify(list.parameter, {}, differs || list.items.size() > 1);
      for (const Item& item : list.items) {
        classify(list.parameter, uses_in(item), !std::holds_alternative<Term>(item));
      }
    }
  }
  for (const Setting& setting : sweep.computed) {
    classify(setting.parameter, uses_of(setting.term), false);
  }
  for (const std::size_t parameter : step.derived) {
    if (!is_chosen[parameter] && (is_apart[parameter] || contains(step.varied, parameter)))
      step.carried.push_back(parameter);
  }
}

} // namespace cuassay
