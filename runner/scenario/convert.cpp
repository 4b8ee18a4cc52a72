#include "scenario/convert.hpp"

#include "model/format.hpp"
#include "model/names.hpp"
#include "model/quantity.hpp"
#include "model/readable.hpp"

#include <charconv>
#include <cmath>

namespace cuassay {

namespace {

bool takes_number(const Parameter& parameter) {
  return is_numeric(parameter.type) || parameter.type == Type::none;
}

void check_unit(const std::string& unit, const Parameter& parameter) {
  if (unit.empty() || unit == parameter.unit) return;
  const auto shown = [](const std::string& name) { return name == "ratio" ? "%" : name; };
  throw InputError(formatted("wrong unit: {} {}, but this is in {}", parameter.name,
                             is_known_unit(parameter.unit) ? "is in " + shown(parameter.unit)
                                                           : "is a plain number",
                             shown(unit)));
}

bool read_boolean(std::string_view text, const Parameter& parameter) {
  if (const auto truth = find_boolean(text)) return *truth;
  throw InputError(formatted("{} must be true or false, not {}", parameter.name, in_quotes(text)));
}

Value read_number(std::string_view text, const Parameter& parameter) {
  Quantity quantity;
  try {
    quantity = parse_quantity(text);
  } catch (const InputError& error) {
    const bool is_name = text.find_first_of("$.") < text.find_first_of("0123456789");
    throw InputError(formatted("{}: {}{}", parameter.name, error.what(),
                               is_name ? "; in a value, an expression is written $(...)" : ""));
  }
  check_unit(quantity.unit, parameter);
  if (parameter.type == Type::integer && trimmed(text).ends_with(".000")) {
    throw InputError(formatted("{}: {} is ambiguous; write a thousand as 1_000, and one as 1",
                               parameter.name, in_quotes(text)));
  }
  return std::move(quantity.number);
}

std::int64_t whole(double real, const Parameter& parameter) {
  auto integer = exact_integer(real);
  // Beyond this size, tidying would round a true fraction away.
  if (!integer && std::abs(real) < 1e12) integer = exact_integer(tidied(real, real));
  if (integer) return *integer;
  if (std::floor(real) == real) {
    throw InputError(
        formatted("{}: {} is too large for an integer (overflow)", parameter.name, to_text(real)));
  }
  throw InputError(formatted("{} must be a whole number, not {}", parameter.name, to_text(real)));
}

Value fit_number(Value value, const Parameter& parameter) {
  if (parameter.type == Type::real) value = *as_number(value) + 0.0; // Makes -0 the same as 0.
  if (parameter.type == Type::integer && type_of(value) == Type::real) {
    value = whole(std::get<double>(value), parameter);
  }
  const auto beyond = [&](std::string_view side, const Value& limit) {
    return InputError(formatted("out of range: {} must be at {} {}, not {}", parameter.name, side,
                                as_typed(limit, parameter.unit), as_typed(value, parameter.unit)));
  };
  if (as_number(parameter.min) && std::is_lt(compare_numbers(value, parameter.min))) {
    throw beyond("least", parameter.min);
  }
  if (as_number(parameter.max) && std::is_gt(compare_numbers(value, parameter.max))) {
    throw beyond("most", parameter.max);
  }
  return value;
}

Value fit_text(std::string text, const Parameter& parameter) {
  if (text.size() > text_limit) {
    throw InputError(formatted("{} is over {} bytes long", parameter.name, text_limit));
  }
  if (parameter.choices.empty()) return text;
  if (const auto choice = find_choice(trimmed(text), parameter.choices)) {
    return parameter.choices[*choice];
  }
  const bool is_list = text.contains(',');
  throw InputError(formatted("unknown choice {} for {}{}", in_quotes(text), parameter.name,
                             is_list ? "; write a list as [a, b], under 'sweep'"
                                     : suggestion(text, parameter.choices)));
}

} // namespace

std::optional<bool> find_boolean(std::string_view text) {
  static const std::vector<std::string> words{"false", "true", "no", "yes", "off", "on", "0", "1"};
  const auto word = find_choice(trimmed(text), words);
  return word ? std::optional(*word % 2 == 1) : std::nullopt;
}

Value read_value(std::string_view text, const Parameter& parameter) {
  if (parameter.type == Type::boolean) return read_boolean(text, parameter);
  if (parameter.type == Type::text) return fit_text(std::string(text), parameter);
  return fit_number(read_number(text, parameter), parameter);
}

Value fit_value(Value value, const Parameter& parameter) {
  if (parameter.type == Type::text) return fit_text(to_text(value), parameter);
  if (parameter.type == Type::boolean) return value;
  return fit_number(std::move(value), parameter);
}

void check_suits(const Tree& tree, const Parameter& parameter) {
  const Symbol& symbol = tree.symbol;
  if (is_free_text(parameter)) return;
  const std::string_view wanted = kind_of(takes_number(parameter) ? Type::real : parameter.type);
  if (kind_of(symbol.type) != wanted) {
    throw InputError(
        formatted("{} needs {}, but this is {}", parameter.name, wanted, kind_of(symbol.type)));
  }
  // Dividing a size by a bare number may well give a count.
  const bool may_be_count = tree.is_computed && !is_known_unit(parameter.unit);
  if (is_known_unit(symbol.unit) && !may_be_count) check_unit(symbol.unit, parameter);
  if (tree.op == Op::reference && symbol.type == Type::real && parameter.type == Type::integer) {
    throw InputError(parameter.name + " needs a whole number; round this with floor() or ceil()");
  }
}

double tidied(double value, double scale) {
  constexpr int sure_digits = 15;
  if (value == 0) return 0;
  const double lost = std::floor(std::log10(std::abs(scale / value)) + 0.5);
  if (lost >= sure_digits) return 0;
  std::array<char, 32> text{};
  const int digits = sure_digits - static_cast<int>(std::max(lost, 0.0));
  const auto end =
      std::to_chars(text.begin(), text.end(), value, std::chars_format::general, digits);
  std::from_chars(text.begin(), end.ptr, value);
  return value;
}

} // namespace cuassay
