// Turning what was typed or computed into a parameter's value. A failure is an InputError with
// a cause that names the parameter. A parameter of Type::none takes any number, unchanged.
#pragma once

#include "expr/expression.hpp"
#include "model/description.hpp"

namespace cuassay {

inline bool is_free_text(const Parameter& parameter) {
  return parameter.type == Type::text && parameter.choices.empty();
}

/// What `yes`, `Off` and the like stand for.
std::optional<bool> find_boolean(std::string_view text);

/// Reads a value as typed.
Value read_value(std::string_view text, const Parameter& parameter);

/// Gives a value the parameter's type, and checks its range or choices.
Value fit_value(Value value, const Parameter& parameter);

/// Checks the type and unit of an expression whose value may come later.
void check_suits(const Tree& tree, const Parameter& parameter);

/// Rounds away the noise of binary arithmetic on numbers as large as `scale`, so that 3 x 0.1 is
/// the 0.3 that a user would type.
double tidied(double value, double scale);

} // namespace cuassay
