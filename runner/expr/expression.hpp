#pragma once

#include "model/error.hpp"
#include "model/value.hpp"

#include <functional>

namespace cuassay {

/// Where a name's value will be when an expression is evaluated.
struct Reference {
  std::size_t table = 0, index = 0;
};
using Tables = std::vector<const Values*>;

inline const Value& look_up(const Tables& tables, Reference reference) {
  return (*tables[reference.table])[reference.index];
}

/// What a name, or any part of an expression, is known to be.
struct Symbol {
  Type type = Type::none;
  std::string unit;
  std::vector<std::string> choices; ///< All that its text can be; empty if that is not known.
  Value constant;                   ///< Absent if the value comes later.
  std::string spelling;             ///< How a variable was typed, for where text is wanted.
  Reference reference;
};

/// Gives the meaning of `name` or `prefix.name`, or throws InputError with the cause.
using Resolve = std::function<Symbol(std::string_view name)>;

struct ExpressionError : InputError {
  ExpressionError(std::size_t at, const std::string& cause) : InputError(cause), offset(at) {}
  std::size_t offset; ///< In bytes, into the text.
};

/// Bytes of an expression or of a text value. It also bounds the depth of a tree.
inline constexpr std::size_t text_limit = 4096;

// clang-format off
enum class Op : std::uint8_t {
  constant, reference, join,
  logical_or, logical_and, logical_not,
  equal, unequal, less, less_equal, greater, greater_equal,
  add, subtract, multiply, divide, remainder, negate,
  min, max, abs, floor, ceil
};
template <>
inline constexpr auto enum_names<Op> = names(
  "", "", "",
  "or", "and", "not",
  "==", "!=", "<", "<=", ">", ">=",
  "+", "-", "*", "/", "%", "-",
  "min", "max", "abs", "floor", "ceil");
// clang-format on

/// A type-checked tree, with its constant parts already worked out.
struct Tree {
  Op op = Op::constant;
  Symbol symbol;
  std::size_t offset = 0;
  bool is_computed = false; ///< Not just a name or a literal.
  std::vector<Tree> operands;
};

/// A name whose value comes later.
struct Use {
  std::string name, unit;
  Reference reference;
};

struct Expression {
  std::string text;
  Tree tree;
  std::vector<Use> uses; ///< Each once, in order of appearance.
};

/// Reads `a + 1 > b`. Throws ExpressionError.
Expression parse_expression(std::string_view text, const Resolve& resolve);

/// Reads a value with `$(...)` in it. One such part alone keeps its type; anything more is text.
/// `$$(` and `$${` stand for `$(` and `${`. Throws ExpressionError.
Expression parse_interpolation(std::string_view text, const Resolve& resolve);

/// Absent if it depends on an absent value. Throws ExpressionError for an overflow or a division
/// by zero.
Value evaluate(const Tree& tree, const Tables& tables);

/// Orders two numbers, exactly if both are integers.
std::partial_ordering compare_numbers(const Value& a, const Value& b);

/// `floor` or `ceil`, but a real that is whole except for rounding is that whole number.
double whole_number(double real, Op direction);

/// "a number", "text" or "true or false".
std::string_view kind_of(Type type);

} // namespace cuassay
