#include "model/quantity.hpp"

#include "model/error.hpp"
#include "model/format.hpp"
#include "model/names.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace cuassay {

namespace {

/// A factor of `times` x 10^`tens`, and what it measures.
struct Suffix {
  std::string name, unit;
  int tens = 0;
  std::int64_t times = 1;
};

std::vector<Suffix> make_suffixes() {
  std::vector<Suffix> all{
      {"", ""},        {"%", "ratio", -2},  {"s", "s"},      {"ms", "s", -3},
      {"us", "s", -6}, {"µs", "s", -6},     {"μs", "s", -6}, {"ns", "s", -9},
      {"B", "B"},      {"min", "s", 0, 60}, {"B/s", "B/s"},  {"h", "s", 0, 3600},
      {"Hz", "Hz"},    {"FLOP/s", "FLOP/s"}};
  int power = 0;
  for (const std::string letter : {"K", "M", "G", "T", "P"}) {
    ++power;
    const std::string decimal = power == 1 ? "k" : letter;
    for (const char* unit : {"", "B", "B/s"}) {
      all.push_back({letter + "i" + unit, unit, 0, std::int64_t{1} << (10 * power)});
    }
    for (const char* unit : {"", "B", "B/s", "FLOP/s", "Hz"}) {
      all.push_back({decimal + unit, unit, 3 * power});
    }
  }
  return all;
}

const std::vector<Suffix>& suffixes() {
  static const std::vector<Suffix> all = make_suffixes();
  return all;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool take(std::string_view& rest, std::string_view prefix) {
  if (!rest.starts_with(prefix)) return false;
  rest.remove_prefix(prefix.size());
  return true;
}

/// An underscore counts only between two digits.
std::string take_digits(std::string_view& rest) {
  std::string digits;
  while (!rest.empty() && is_digit(rest[0])) {
    digits += rest[0];
    rest.remove_prefix(rest.size() > 2 && rest[1] == '_' && is_digit(rest[2]) ? 2 : 1);
  }
  return digits;
}

bool take_minus(std::string_view& rest) { return !take(rest, "+") && take(rest, "-"); }

std::int64_t take_exponent(std::string_view& rest) {
  constexpr std::int64_t beyond_any_real = 100'000'000;
  std::string_view after = rest;
  if (!take(after, "e") && !take(after, "E")) return 0;
  const bool negative = take_minus(after);
  const std::string digits = take_digits(after);
  if (digits.empty()) return 0;
  rest = after;
  std::int64_t exponent = 0;
  for (const char c : digits) exponent = std::min(exponent * 10 + (c - '0'), beyond_any_real);
  return negative ? -exponent : exponent;
}

template <class Number>
std::optional<Number> read_number(const std::string& text) {
  Number number{};
  const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
  return result.ec == std::errc{} ? std::optional(number) : std::nullopt;
}

/// `digits` x 10^`tens` x `times`, rounded once where it can be; absent if no real can hold it.
Value scaled(std::string digits, std::int64_t tens, std::int64_t times) {
  constexpr std::int64_t most_digits = 19;
  if (digits.find_first_of("123456789") == std::string::npos) return std::int64_t{0};
  for (; digits.back() == '0'; ++tens) digits.pop_back();
  if (tens >= 0 && tens < most_digits) {
    auto whole = read_number<std::int64_t>(digits + std::string(tens, '0'));
    if (whole && !__builtin_mul_overflow(*whole, times, &*whole)) return *whole;
  }
  const auto real = read_number<double>(digits + "e" + std::to_string(tens));
  const double product = real.value_or(0) * static_cast<double>(times);
  if (!std::isnormal(product)) return {};
  if (const auto whole = exact_integer(product); whole && times > 1) return *whole;
  return product;
}

std::string why_not_a_suffix(std::string_view rest, std::string_view text) {
  if (rest[0] == ',') {
    return "a comma has no place in one; write 0.5 for a fraction, 1_000 for a thousand, and "
           "[1, 2] for a list";
  }
  if (rest[0] == '-' || rest[0] == ':' || text.contains("..")) {
    return "write a range as {from: 1, to: 9}";
  }
  if (is_digit(rest[0]) || rest[0] == '.' || rest[0] == '_' || rest[0] == '\'') {
    return "group digits as in 1_000_000, and write a list as [1, 2]";
  }
  if (rest.find_first_of("*/+^<") == 0) return "in a value, an expression is written $(...)";
  if (rest == "m") return "write ms or min for a time, and M for a million";
  if (rest == "K" || rest == "KB" || rest == "KB/s") {
    return formatted("write k{0} for 1000 or Ki{0} for 1024", rest.substr(1));
  }
  const std::string hint = suggestion(rest, names_in(suffixes()));
  return "unknown unit " + in_quotes(rest) +
         (hint.empty() ? "; units look like 4k, 16Mi, 16MiB, 10ms, 50GB/s and 0.5%" : hint);
}

} // namespace

Quantity parse_quantity(std::string_view text) {
  std::string_view rest = trimmed(text);
  const bool negative = take_minus(rest);
  const std::string whole = take_digits(rest);
  const std::string fraction = take(rest, ".") ? take_digits(rest) : "";
  if (whole.empty() && fraction.empty()) throw InputError(in_quotes(text) + " is not a number");
  const std::int64_t tens = take_exponent(rest) - std::ssize(fraction);
  // Text pasted from a document has a no-break space before its unit.
  while (take(rest, " ") || take(rest, "\u00a0") || take(rest, "\u202f")) {}

  const auto suffix = std::ranges::find(suffixes(), rest, &Suffix::name);
  if (suffix == suffixes().end()) {
    throw InputError(in_quotes(text) + " is not a number: " + why_not_a_suffix(rest, text));
  }
  Value number =
      scaled((negative ? "-" : "") + whole + fraction, tens + suffix->tens, suffix->times);
  if (is_absent(number)) throw InputError(in_quotes(text) + " is too large or too small a number");
  return {std::move(number), suffix->unit};
}

bool is_known_unit(std::string_view unit) {
  return !unit.empty() && std::ranges::contains(suffixes(), unit, &Suffix::unit);
}

std::string_view base_unit_of(std::string_view label) {
  const auto suffix = std::ranges::find(suffixes(), label, &Suffix::name);
  if (suffix == suffixes().end() || suffix->unit == label) return {};
  return suffix->unit;
}

std::optional<std::int64_t> exact_integer(double real) {
  if (std::abs(real) > 0x1p53 || std::floor(real) != real) return std::nullopt;
  return static_cast<std::int64_t>(real);
}

} // namespace cuassay
