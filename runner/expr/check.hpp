#pragma once

#include "expr/expression.hpp"

namespace cuassay {

/// Gives an operation its type and unit. Throws ExpressionError if its operands do not suit it.
void check_types(Tree& tree);

/// Makes a variable the text that it was typed as; leaves anything else alone.
void prefer_spelling(Tree& tree);

} // namespace cuassay
