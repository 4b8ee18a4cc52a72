#include "model/format.hpp"
#include "model/quantity.hpp"
#include "scenario/convert.hpp"
#include "scenario/sweep.hpp"

#include <cmath>

namespace cuassay {

namespace {

using Integer = std::int64_t;

/// How far short of a whole stride a range of reals may fall and still reach its end.
constexpr double slack = 1e-9;

struct Ends {
  Value from, to, by;
};

/// The first value and `strides` more, if `out` has room for them.
std::size_t count_values(const Sequence& out, double strides) {
  if (!(strides + static_cast<double>(out.size()) < static_cast<double>(point_limit))) {
    throw InputError(formatted("this range is too long: a run has at most {} points", point_limit));
  }
  return static_cast<std::size_t>(strides) + 1;
}

void check_direction(const Ends& ends, bool is_geometric) {
  const double from = *as_number(ends.from);
  const double by = *as_number(ends.by);
  const auto endless = [](const std::string& why) {
    return InputError("this range never ends: " + why);
  };
  if (is_geometric && (by <= 0 || by == 1)) throw endless("'times' must be above 0, and not 1");
  if (is_geometric && (from <= 0 || *as_number(ends.to) <= 0)) {
    throw endless("with 'times', 'from' and 'to' must be above 0");
  }
  if (by == 0) throw endless("'step' is 0");
  const bool rises = by > (is_geometric ? 1 : 0);
  const auto order = compare_numbers(ends.from, ends.to);
  if (rises ? std::is_gt(order) : std::is_lt(order)) {
    throw endless(formatted("it moves {} from {}, away from {}", rises ? "up" : "down",
                            to_text(ends.from), to_text(ends.to)));
  }
}

/// The last whole number that does not pass `to`.
Integer whole_end(const Value& to, bool rises) {
  if (const auto* integer = std::get_if<Integer>(&to)) return *integer;
  const double whole = whole_number(std::get<double>(to), rises ? Op::floor : Op::ceil);
  if (const auto end = exact_integer(whole)) return *end;
  throw InputError("'to' is too large for an integer (overflow)");
}

void append_integer_steps(Sequence& out, const Ends& ends) {
  // Unsigned arithmetic holds any distance between two integers, and wraps back exactly.
  const bool rises = std::get<Integer>(ends.by) > 0;
  const auto from = static_cast<std::uint64_t>(std::get<Integer>(ends.from));
  const auto to = static_cast<std::uint64_t>(whole_end(ends.to, rises));
  const auto step = static_cast<std::uint64_t>(std::get<Integer>(ends.by));
  const std::uint64_t strides = rises ? (to - from) / step : (from - to) / (0 - step);
  out.append_steps(from, step, count_values(out, static_cast<double>(strides)));
}

void append_integer_multiples(Sequence& out, const Ends& ends) {
  const Integer to = whole_end(ends.to, true);
  for (Integer value = std::get<Integer>(ends.from); value <= to;) {
    out.push_back(value);
    if (__builtin_mul_overflow(value, std::get<Integer>(ends.by), &value)) break;
  }
}

void append_reals(Sequence& out, const Ends& ends, bool is_geometric, const Parameter& parameter) {
  const double from = *as_number(ends.from);
  const double to = *as_number(ends.to);
  const double by = *as_number(ends.by);
  const double strides =
      is_geometric ? (std::log(to) - std::log(from)) / std::log(by) : (to - from) / by;
  const std::size_t count = count_values(out, strides + slack);
  if (out.size() == 0) out.reserve(count);
  const bool is_exact = is_geometric && std::exp2(std::round(std::log2(by))) == by;
  out.push_back(ends.from);
  for (std::size_t i = 1; i < count; ++i) {
    const auto n = static_cast<double>(i);
    double value = is_geometric ? from * std::pow(by, n) : from + n * by;
    if (!std::isfinite(value)) throw InputError("this range spans too much (overflow)");
    // A power's error grows with its exponent, so it is sure of a digit fewer.
    const double scale = is_geometric ? 10 * value : std::max(std::abs(from), std::abs(value));
    if (!is_exact && std::isfinite(scale)) value = tidied(value, scale);
    Value next = fit_value(n > strides - slack ? to : value, parameter);
    if (next == out.back()) throw InputError("this range moves too little to change its value");
    out.push_back(std::move(next));
  }
}

} // namespace

Parameter range_end(const Parameter& parameter) {
  return {.name = "'to' of " + parameter.name, .unit = parameter.unit};
}

Parameter range_stride(const Parameter& parameter, bool is_geometric) {
  if (is_geometric) return {.name = "'times'"};
  return {.name = "'step' of " + parameter.name, .unit = parameter.unit, .type = parameter.type};
}

void append_range(Sequence& out, const Range& range, const Tables& tables,
                  const Parameter& parameter) {
  const Ends ends{value_of(range.from, tables, parameter),
                  value_of(range.to, tables, range_end(parameter)),
                  value_of(range.by, tables, range_stride(parameter, range.is_geometric))};
  try {
    check_direction(ends, range.is_geometric);
    if (parameter.type != Type::integer || type_of(ends.by) != Type::integer) {
      append_reals(out, ends, range.is_geometric, parameter);
    } else if (range.is_geometric) {
      append_integer_multiples(out, ends);
    } else {
      append_integer_steps(out, ends);
    }
    fit_value(out.back(), parameter);
  } catch (const InputError& error) {
    throw Mistake(range.place, error.what());
  }
}

} // namespace cuassay
