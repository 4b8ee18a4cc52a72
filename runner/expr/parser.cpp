#include "expr/check.hpp"
#include "expr/lexer.hpp"
#include "model/format.hpp"
#include "model/names.hpp"
#include "model/quantity.hpp"

#include <algorithm>
#include <utility>

namespace cuassay {

namespace {

constexpr int nesting_limit = 64;
constexpr std::size_t operator_limit = 1000;

/// From the loosest binding to the tightest.
enum Level : std::uint8_t { any, conjunction, negation, comparison, sum, product, tightest };

std::optional<Level> infix_level(Op op) {
  if (op == Op::logical_or) return any;
  if (op == Op::logical_and) return conjunction;
  if (op >= Op::equal && op <= Op::greater_equal) return comparison;
  if (op == Op::add || op == Op::subtract) return sum;
  if (op >= Op::multiply && op <= Op::remainder) return product;
  return std::nullopt;
}

Tree literal(Value value, std::size_t offset, std::string unit = "") {
  const Type type = type_of(value);
  return {Op::constant, {type, std::move(unit), {}, std::move(value)}, offset};
}

bool is_constant(const Tree& tree) { return tree.op == Op::constant; }

/// Whether two arguments, as typed around their comma, look like one number: 16,384 or n * 1,000.
bool may_be_thousands(std::string_view left, std::string_view right) {
  constexpr std::string_view digits = "0123456789";
  if (left.empty() || !digits.contains(left.back())) return false;
  if (std::min(right.find_first_not_of(digits), right.size()) != 3) return false;
  const bool is_bare = trimmed(left).find_first_not_of(digits) == std::string_view::npos;
  return right[0] == '0' || (is_bare && right.size() == 3);
}

class Parser {
public:
  Parser(std::string_view source, const Resolve& resolve) : source_(source), resolve_(resolve) {
    if (source.size() > text_limit) {
      throw ExpressionError(0, formatted("this text is over {} bytes long", text_limit));
    }
  }

  Expression expression() {
    Tree tree = operation(any);
    if (peek().kind != Token::Kind::end) unexpected("an operator");
    return {std::string(source_), std::move(tree), std::move(uses_)};
  }

  Expression interpolation() {
    std::vector<Tree> parts;
    while (position_ < source_.size()) {
      const bool is_expression = source_.substr(position_).starts_with("$(");
      parts.push_back(is_expression ? primary() : plain_text());
    }
    if (parts.size() == 1) return {std::string(source_), std::move(parts[0]), std::move(uses_)};
    if (parts.empty()) return {"", literal(std::string(), 0)};
    std::ranges::for_each(parts, prefer_spelling);
    return {std::string(source_), combine(Op::join, 0, std::move(parts)), std::move(uses_)};
  }

private:
  [[nodiscard]] Token peek() const { return token_at(source_, position_); }

  Token next() {
    const Token token = peek();
    position_ = token.offset + token.text.size();
    return token;
  }

  bool accept(std::string_view text) {
    if (peek().text != text) return false;
    next();
    return true;
  }

  [[noreturn]] void unexpected(std::string_view wanted) const {
    const Token token = peek();
    if (token.kind != Token::Kind::end) {
      const bool is_word = token.kind == Token::Kind::word;
      throw ExpressionError(token.offset,
                            formatted("expected {}, not {}{}", wanted, in_quotes(token.text),
                                      is_word ? "; conditions are joined by 'and' or 'or'" : ""));
    }
    if (open_brackets_ == 0) {
      throw ExpressionError(token.offset, formatted("expected {} at the end", wanted));
    }
    throw ExpressionError(token.offset, "a bracket is not closed; inside {} or [] YAML ends a "
                                        "value at a comma, so quote this");
  }

  Tree plain_text() {
    const std::size_t start = position_;
    std::string text;
    for (; position_ < source_.size(); ++position_) {
      const std::string_view rest = source_.substr(position_);
      if (rest.starts_with("$(")) break;
      if (rest.starts_with("${")) {
        throw ExpressionError(position_, "write $(...) for ${...}, or $${ for that very text");
      }
      if (rest.starts_with("$$(") || rest.starts_with("$${")) ++position_;
      text += source_[position_];
    }
    return literal(std::move(text), start);
  }

  Tree combine(Op op, std::size_t offset, std::vector<Tree> operands) {
    if (++operators_ > operator_limit) throw ExpressionError(offset, "this expression is too long");
    Tree tree{op, {}, offset, true, std::move(operands)};
    check_types(tree);
    if (unreachable_) return tree;
    const bool divides = op == Op::divide || op == Op::remainder;
    if (divides && as_number(tree.operands[1].symbol.constant) == 0.0) {
      throw ExpressionError(offset, "division by zero");
    }
    if (std::ranges::all_of(tree.operands, is_constant) || decides(op, tree.operands[0])) {
      tree.symbol.constant = evaluate(tree, {});
      tree.op = Op::constant;
      tree.operands.clear();
    }
    return tree;
  }

  template <class... Trees>
  Tree apply(Op op, std::size_t offset, Trees... each) {
    std::vector<Tree> operands;
    (operands.push_back(std::move(each)), ...);
    return combine(op, offset, std::move(operands));
  }

  /// Whether the right side is never evaluated, as in `vars.k == 0 or n / vars.k > 1`.
  static bool decides(Op op, const Tree& left) {
    return (op == Op::logical_or || op == Op::logical_and) &&
           left.symbol.constant == Value(op == Op::logical_or);
  }

  Tree operation(int least) {
    if (++depth_ > nesting_limit) throw ExpressionError(position_, "this is nested too deeply");
    Tree left = prefixed();
    for (bool compared = false;;) {
      const auto op = enum_named<Op>(peek().text);
      const auto level = op ? infix_level(*op) : std::nullopt;
      if (!level || *level < least) break;
      const std::size_t offset = next().offset;
      if (std::exchange(compared, level == comparison) && compared) {
        throw ExpressionError(offset, "comparisons do not chain; join them with 'and'");
      }
      const bool was_unreachable = std::exchange(unreachable_, unreachable_ || decides(*op, left));
      Tree right = operation(*level + 1);
      unreachable_ = was_unreachable;
      left = apply(*op, offset, std::move(left), std::move(right));
    }
    --depth_;
    return left;
  }

  Tree prefixed() {
    const std::size_t offset = peek().offset;
    if (accept("not")) return apply(Op::logical_not, offset, operation(negation));
    if (accept("-")) return apply(Op::negate, offset, operation(tightest));
    return primary();
  }

  Tree primary() {
    if (accept("(") || accept("$(")) {
      ++open_brackets_;
      Tree inner = operation(any);
      close_bracket();
      return inner;
    }
    if (peek().kind == Token::Kind::sign || peek().kind == Token::Kind::end) unexpected("a value");
    const Token token = next();
    if (token.kind == Token::Kind::word && accept("(")) return call(token);
    try {
      return leaf(token);
    } catch (const InputError& error) {
      throw ExpressionError(token.offset, error.what());
    }
  }

  void close_bracket() {
    if (!accept(")")) unexpected("')'");
    --open_brackets_;
  }

  Tree call(const Token& name) {
    const auto op = enum_named<Op>(name.text);
    if (!op || *op < Op::min) {
      const auto first = enum_names<Op>.begin() + static_cast<int>(Op::min);
      throw ExpressionError(name.offset, "unknown function " + in_quotes(name.text) +
                                             suggestion(name.text, {first, enum_names<Op>.end()}));
    }
    ++open_brackets_;
    std::vector<Tree> operands;
    std::string_view previous;
    do {
      const std::size_t start = position_;
      operands.push_back(operation(any));
      const std::string_view typed = source_.substr(start, position_ - start);
      if (may_be_thousands(std::exchange(previous, typed), typed)) {
        throw ExpressionError(start - 1, "this comma is ambiguous: write one number as 1_000, and "
                                         "put a space between two");
      }
    } while (accept(","));
    close_bracket();
    const bool takes_many = *op == Op::min || *op == Op::max;
    if (takes_many != (operands.size() > 1)) {
      throw ExpressionError(
          name.offset,
          formatted("'{}' takes {}", name.text, takes_many ? "two values or more" : "one value"));
    }
    return combine(*op, name.offset, std::move(operands));
  }

  Tree leaf(const Token& token) {
    if (token.kind == Token::Kind::text) {
      return literal(std::string(token.text.substr(1, token.text.size() - 2)), token.offset);
    }
    if (token.kind == Token::Kind::number) {
      Quantity quantity = parse_quantity(token.text);
      return literal(std::move(quantity.number), token.offset, std::move(quantity.unit));
    }
    if (equal_ignoring_case(token.text, "true")) return literal(true, token.offset);
    if (equal_ignoring_case(token.text, "false")) return literal(false, token.offset);
    Symbol symbol = resolve_(token.text);
    if (!is_absent(symbol.constant)) return {Op::constant, std::move(symbol), token.offset};
    if (!std::ranges::contains(uses_, token.text, &Use::name)) {
      uses_.push_back({std::string(token.text), symbol.unit, symbol.reference});
    }
    return {Op::reference, std::move(symbol), token.offset};
  }

  std::string_view source_;
  const Resolve& resolve_;
  std::vector<Use> uses_;
  std::size_t position_ = 0, operators_ = 0;
  int depth_ = 0, open_brackets_ = 0;
  bool unreachable_ = false;
};

} // namespace

Expression parse_expression(std::string_view text, const Resolve& resolve) {
  return Parser(text, resolve).expression();
}

Expression parse_interpolation(std::string_view text, const Resolve& resolve) {
  return Parser(text, resolve).interpolation();
}

} // namespace cuassay
