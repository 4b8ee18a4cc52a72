#include "expr/expression.hpp"
#include "model/format.hpp"
#include "model/quantity.hpp"

#include <cmath>

namespace cuassay {

namespace {

using Integer = std::int64_t;

/// Whether two reals differ only as decimal fractions do in binary, like 0.1 * 3 and 0.3.
bool differ_by_rounding(double a, double b) {
  constexpr double noise = 0x1p-50;
  constexpr double beyond_fractions = 1e12; // From here, `noise` could hide a true fraction.
  return std::abs(a) < beyond_fractions && std::abs(a - b) <= noise * std::abs(a);
}

std::partial_ordering order_of(const Value& a, const Value& b) {
  return differ_by_rounding(*as_number(a), *as_number(b)) ? std::partial_ordering::equivalent
                                                          : compare_numbers(a, b);
}

/// Empty for a quotient that is not whole.
std::optional<Integer> integer_result(Op op, Integer a, Integer b, std::size_t offset) {
  Integer result = 0;
  bool overflow = false;
  switch (op) {
  case Op::add: overflow = __builtin_add_overflow(a, b, &result); break;
  case Op::subtract: overflow = __builtin_sub_overflow(a, b, &result); break;
  case Op::multiply: overflow = __builtin_mul_overflow(a, b, &result); break;
  case Op::remainder: return b == -1 ? 0 : a % b;
  default:
    if (b == -1) return integer_result(Op::multiply, a, b, offset);
    return a % b == 0 ? std::optional(a / b) : std::nullopt;
  }
  if (overflow) throw ExpressionError(offset, "integer overflow: the result needs over 64 bits");
  return result;
}

double real_result(Op op, double a, double b) {
  switch (op) {
  case Op::add: return a + b;
  case Op::subtract: return a - b;
  case Op::multiply: return a * b;
  case Op::remainder: return differ_by_rounding(a / b, std::round(a / b)) ? 0 : std::fmod(a, b);
  default: return a / b;
  }
}

Value arithmetic(Op op, const Value& a, const Value& b, std::size_t offset) {
  if ((op == Op::divide || op == Op::remainder) && as_number(b) == 0.0) {
    throw ExpressionError(offset, "division by zero");
  }
  if (type_of(a) == Type::integer && type_of(b) == Type::integer) {
    const auto whole = integer_result(op, std::get<Integer>(a), std::get<Integer>(b), offset);
    if (whole) return *whole;
  }
  const double result = real_result(op, *as_number(a), *as_number(b));
  if (!std::isfinite(result)) throw ExpressionError(offset, "overflow: the result is too large");
  return result;
}

Value rounded(const Tree& tree, const Value& value) {
  const auto* real = std::get_if<double>(&value);
  if (real == nullptr) return value;
  const double whole = whole_number(*real, tree.op);
  const auto integer = exact_integer(whole);
  return integer ? Value(*integer) : Value(whole);
}

Value unary(const Tree& tree, const Value& value) {
  if (tree.op == Op::logical_not) return !std::get<bool>(value);
  if (tree.op == Op::floor || tree.op == Op::ceil) return rounded(tree, value);
  if (tree.op == Op::abs && *as_number(value) >= 0) return value;
  return arithmetic(Op::subtract, Integer{0}, value, tree.offset);
}

bool are_equal(const Value& a, const Value& b) {
  return is_numeric(type_of(a)) ? std::is_eq(order_of(a, b)) : a == b;
}

Value binary(const Tree& tree, const Value& a, const Value& b) {
  switch (tree.op) {
  case Op::equal: return are_equal(a, b);
  case Op::unequal: return !are_equal(a, b);
  case Op::less: return std::is_lt(order_of(a, b));
  case Op::less_equal: return std::is_lteq(order_of(a, b));
  case Op::greater: return std::is_gt(order_of(a, b));
  case Op::greater_equal: return std::is_gteq(order_of(a, b));
  case Op::min: return std::is_lt(compare_numbers(b, a)) ? b : a;
  case Op::max: return std::is_gt(compare_numbers(b, a)) ? b : a;
  case Op::join: {
    std::string text = to_text(a) + to_text(b);
    if (text.size() <= text_limit) return text;
    throw ExpressionError(tree.offset, formatted("this text is over {} bytes long", text_limit));
  }
  default: return arithmetic(tree.op, a, b, tree.offset);
  }
}

/// One side that decides the result is enough, even if the other is absent.
Value logical(const Tree& tree, const Tables& tables) {
  const bool deciding = tree.op == Op::logical_or;
  bool any_absent = false;
  for (const Tree& operand : tree.operands) {
    const Value value = evaluate(operand, tables);
    if (is_absent(value)) {
      any_absent = true;
    } else if (std::get<bool>(value) == deciding) {
      return deciding;
    }
  }
  return any_absent ? Value() : Value(!deciding);
}

} // namespace

double whole_number(double real, Op direction) {
  if (const double nearest = std::round(real); differ_by_rounding(real, nearest)) return nearest;
  return direction == Op::floor ? std::floor(real) : std::ceil(real);
}

std::partial_ordering compare_numbers(const Value& a, const Value& b) {
  if (type_of(a) == Type::integer && type_of(b) == Type::integer) {
    return std::get<Integer>(a) <=> std::get<Integer>(b);
  }
  return *as_number(a) <=> *as_number(b);
}

Value evaluate(const Tree& tree, const Tables& tables) {
  if (tree.op == Op::constant) return tree.symbol.constant;
  if (tree.op == Op::reference) return look_up(tables, tree.symbol.reference);
  if (tree.op == Op::logical_or || tree.op == Op::logical_and) return logical(tree, tables);
  Value result = evaluate(tree.operands[0], tables);
  if (tree.operands.size() == 1 && !is_absent(result)) return unary(tree, result);
  for (std::size_t i = 1; i < tree.operands.size(); ++i) {
    const Value next = evaluate(tree.operands[i], tables);
    if (is_absent(result) || is_absent(next)) return {};
    result = binary(tree, result, next);
  }
  return result;
}

} // namespace cuassay
