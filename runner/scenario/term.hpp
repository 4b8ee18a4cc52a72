#pragma once

#include "expr/expression.hpp"
#include "model/description.hpp"
#include "scenario/diagnostics.hpp"

#include <memory>

namespace cuassay {

// The tables that a step's expressions look into. Table first_step_table + k is a row of the step
// Step::needs[k].
inline constexpr std::size_t own_table = 0, device_table = 1, first_step_table = 2;

/// One value or condition of a scenario.
struct Term {
  Value constant;
  std::shared_ptr<const Expression> expression; ///< Null for a value that is already known.
  Place place;
};

/// A term needs something that the device or an earlier row does not have.
struct NoValue : Mistake {
  NoValue(Place at, const Use& use);
  bool of_device;
};

/// The names in a term whose values come later.
const std::vector<Use>& uses_of(const Term& term);

/// Never absent. Throws NoValue or another Mistake.
Value value_of(const Term& term, const Tables& tables);
Value value_of(const Term& term, const Tables& tables, const Parameter& parameter);

/// "n = 512, scan.time = 7.07 us": what a term's names stand for.
std::string names_and_values(const Term& term, const Tables& tables);

/// Places an error within `text`, which is the value at `place`.
Mistake mistake_at(Place place, std::string_view text, const ExpressionError& error);

} // namespace cuassay
