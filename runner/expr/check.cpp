#include "expr/check.hpp"

#include "model/format.hpp"
#include "model/names.hpp"
#include "model/quantity.hpp"

#include <algorithm>

namespace cuassay {

namespace {

std::string described(const Symbol& symbol) {
  std::string text(kind_of(symbol.type));
  return is_absent(symbol.constant) ? text
                                    : text + " (" + in_quotes(to_text(symbol.constant)) + ")";
}

void require(const Tree& tree, Type type) {
  for (const Tree& operand : tree.operands) {
    if (kind_of(operand.symbol.type) == kind_of(type)) continue;
    throw ExpressionError(operand.offset, formatted("'{}' needs {}, not {}", name_of(tree.op),
                                                    kind_of(type), described(operand.symbol)));
  }
}

/// Ratios and labels have none, as bare numbers do.
std::string dimension(const Tree& tree) {
  const std::string& unit = tree.symbol.unit;
  return is_known_unit(unit) && unit != "ratio" ? unit : "";
}

/// A label such as "msec" or "percent" may hide a scale, so it cannot meet 2ms or 90%.
void check_labels(const Tree& tree) {
  const auto has_unit = [](const Tree& each) { return is_known_unit(each.symbol.unit); };
  const auto known = std::ranges::find_if(tree.operands, has_unit);
  if (known == tree.operands.end()) return;
  for (const Tree& operand : tree.operands) {
    if (operand.symbol.unit.empty() || has_unit(operand)) continue;
    throw ExpressionError(
        known->offset,
        formatted("'{}' cannot mix the unit {} with the label {}; write a bare number",
                  name_of(tree.op), known->symbol.unit, in_quotes(operand.symbol.unit)));
  }
}

std::string common_unit(const Tree& tree) {
  check_labels(tree);
  std::string common;
  for (const Tree& operand : tree.operands) {
    const std::string unit = dimension(operand);
    if (common.empty()) common = unit;
    if (unit.empty() || unit == common) continue;
    throw ExpressionError(operand.offset, formatted("'{}' cannot mix the units {} and {}",
                                                    name_of(tree.op), common, unit));
  }
  return common;
}

/// A unit that has no name here is dropped.
std::string product_unit(const Tree& tree) {
  std::string left = dimension(tree.operands[0]);
  std::string right = dimension(tree.operands[1]);
  if (right.empty()) return left;
  if (tree.op == Op::multiply) return left.empty() ? right : "";
  if (left == "B" && right == "s") return "B/s";
  return left == "B" && right == "B/s" ? "s" : "";
}

/// Comparing with a choice that does not exist could never be true.
void match_choice(const Symbol& column, Tree& other) {
  if (other.op != Op::constant || column.choices.empty()) return;
  auto& text = std::get<std::string>(other.symbol.constant);
  const auto choice = find_choice(text, column.choices);
  if (!choice) {
    throw ExpressionError(other.offset,
                          "unknown choice " + in_quotes(text) + suggestion(text, column.choices));
  }
  text = column.choices[*choice];
}

void check_equality(Tree& tree) {
  Tree& left = tree.operands[0];
  Tree& right = tree.operands[1];
  if (left.symbol.type == Type::text) prefer_spelling(right);
  if (right.symbol.type == Type::text) prefer_spelling(left);
  if (kind_of(left.symbol.type) != kind_of(right.symbol.type)) {
    throw ExpressionError(right.offset, formatted("cannot compare {} with {}",
                                                  described(left.symbol), described(right.symbol)));
  }
  common_unit(tree);
  if (left.symbol.type != Type::text) return;
  match_choice(left.symbol, right);
  match_choice(right.symbol, left);
}

void check_arithmetic(Tree& tree) {
  using enum Op;
  require(tree, Type::real);
  const bool is_product = tree.op == multiply || tree.op == divide;
  tree.symbol.unit = is_product ? product_unit(tree) : common_unit(tree);
  const bool all_whole = std::ranges::all_of(
      tree.operands, [](const Tree& operand) { return operand.symbol.type == Type::integer; });
  const bool is_whole = tree.op == floor || tree.op == ceil || (all_whole && tree.op != divide);
  tree.symbol.type = is_whole ? Type::integer : Type::real;
}

} // namespace

std::string_view kind_of(Type type) {
  if (is_numeric(type)) return "a number";
  return type == Type::boolean ? "true or false" : "text";
}

void prefer_spelling(Tree& tree) {
  if (tree.symbol.spelling.empty()) return;
  tree.symbol = {.type = Type::text, .constant = tree.symbol.spelling};
}

void check_types(Tree& tree) {
  using enum Op;
  tree.symbol.type = Type::boolean;
  switch (tree.op) {
  case join: tree.symbol.type = Type::text; break;
  case logical_or:
  case logical_and:
  case logical_not: require(tree, Type::boolean); break;
  case equal:
  case unequal: check_equality(tree); break;
  case less:
  case less_equal:
  case greater:
  case greater_equal:
    require(tree, Type::real);
    common_unit(tree);
    break;
  default: check_arithmetic(tree);
  }
}

} // namespace cuassay
