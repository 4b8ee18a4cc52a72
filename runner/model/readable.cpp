#include "model/readable.hpp"

#include "model/format.hpp"

#include <boost/locale/utf.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace cuassay {

namespace {

/// The SI prefixes of 1000^-3 to 1000^5, and the binary ones of 1024^0 to 1024^5.
constexpr auto decimal_prefixes = names("n", "u", "m", "", "k", "M", "G", "T", "P");
constexpr auto binary_prefixes = names("", "Ki", "Mi", "Gi", "Ti", "Pi");
constexpr int smallest_power = -3, largest_power = 5;

std::string_view decimal_prefix(int power) {
  return decimal_prefixes.at(static_cast<std::size_t>(power - smallest_power));
}

bool is_rate(std::string_view unit) { return unit == "B/s" || unit == "FLOP/s" || unit == "Hz"; }

/// The power of 1000 whose prefix suits a time or a rate of this size.
int power_for(double size, std::string_view unit) {
  if (size == 0) return 0;
  const int power = static_cast<int>(std::floor(std::log10(size) / 3));
  return unit == "s" ? std::clamp(power, smallest_power, 0) : std::clamp(power, 0, largest_power);
}

std::string three_digits(double number) {
  const double size = std::abs(number);
  if (size < 0.9995 || size >= 1e6) return formatted("{:.3g}", number);
  return formatted("{:.{}f}", number, size < 9.995 ? 2 : size < 99.95 ? 1 : 0);
}

std::string readable_bytes(double bytes) {
  std::size_t power = 0;
  for (; std::abs(bytes) >= 1023.5 && power + 1 < binary_prefixes.size(); ++power) bytes /= 1024;
  return formatted("{} {}B", power == 0 ? formatted("{:.4g}", bytes) : three_digits(bytes),
                   binary_prefixes.at(power));
}

std::string four_digits(double number) {
  const bool whole = std::abs(number) >= 999.95 && std::abs(number) < 1e9;
  return whole ? formatted("{:.0f}", number) : formatted("{:.4g}", number);
}

/// number * 10^places, by moving the decimal point, since multiplying would add stray digits.
double shifted(double number, int places) {
  std::string text = to_text(number);
  const std::size_t mark = text.find('e');
  if (mark != std::string::npos) places += std::stoi(text.substr(mark + 1));
  text = formatted("{}e{}", text.substr(0, mark), places);
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// The number as a multiple of 10^places, if the way back loses nothing.
std::optional<std::string> in_units_of(double number, int places) {
  const double scaled = shifted(number, -places);
  if (scaled == number ? number != 0 && places != 0 : shifted(scaled, places) != number) return {};
  return to_text(scaled);
}

std::string typed_integer(std::int64_t number, std::string_view unit) {
  // A count such as 4096 is better known by its digits.
  if (unit.empty() && number < 100'000) return to_text(number);
  const bool decimal = number % 1'000'000 == 0;
  const std::int64_t base = decimal ? 1000 : 1024;
  int power = 0;
  for (; number != 0 && number % base == 0 && power < 4; ++power) number /= base;
  return formatted("{}{}{}", number,
                   decimal ? decimal_prefix(power)
                           : binary_prefixes.at(static_cast<std::size_t>(power)),
                   number == 0 ? "" : unit);
}

/// Controls, line separators, what reverses the direction of text, and what XML forbids.
bool is_disruptive(char32_t c) {
  return c < 0x20 || (c >= 0x7f && c < 0xa0) || (c >= 0x2028 && c <= 0x202e) ||
         (c >= 0x2066 && c <= 0x2069) || c == 0xfffe || c == 0xffff;
}

std::string escape_of(char32_t c) {
  switch (c) {
  case '\n': return "\\n";
  case '\r': return "\\r";
  case '\t': return "\\t";
  default:
    return c < 0x80 ? formatted("\\x{:02x}", std::uint32_t{c})
                    : formatted("\\u{:04x}", std::uint32_t{c});
  }
}

std::string escaped(std::string_view text, std::u32string_view kept) {
  namespace utf = boost::locale::utf;
  std::string out;
  out.reserve(text.size());
  for (auto at = text.begin(); at != text.end();) {
    auto next = at;
    const char32_t c = utf::utf_traits<char>::decode(next, text.end());
    if (c == utf::illegal || c == utf::incomplete) {
      out += formatted("\\x{:02x}", static_cast<unsigned char>(*at));
      next = at + 1;
    } else if (is_disruptive(c) && !kept.contains(c)) {
      out += escape_of(c);
    } else {
      out.append(at, next);
    }
    at = next;
  }
  return out;
}

} // namespace

std::string readable(const Value& value, std::string_view unit) {
  const std::optional<double> number = as_number(value);
  if (!number) return to_text(value);
  if (unit == "B") return readable_bytes(*number);
  if (unit == "ratio") {
    const double percent = *number * 100;
    return std::abs(percent) < 999.5 ? formatted("{:.3g}%", percent) : four_digits(percent) + "%";
  }
  if (unit == "s" || is_rate(unit)) {
    // 999.7 rounds up into the next prefix.
    const int power = power_for(std::abs(*number) / 0.9995, unit);
    return formatted("{} {}{}", three_digits(*number / std::pow(1000, power)),
                     decimal_prefix(power), unit);
  }
  const std::string digits =
      type_of(value) == Type::integer ? to_text(value) : four_digits(*number);
  return unit.empty() ? digits : formatted("{} {}", digits, unit);
}

std::string as_typed(const Value& value, std::string_view unit) {
  const std::optional<double> number = as_number(value);
  const auto* integer = std::get_if<std::int64_t>(&value);
  if (integer != nullptr && (unit.empty() || unit == "B")) return typed_integer(*integer, unit);
  if (!number || std::abs(*number) >= 0x1p53) return to_text(value);
  if (unit == "ratio") {
    if (const auto percent = in_units_of(*number, -2)) return *percent + "%";
  } else if (unit == "s" || is_rate(unit)) {
    const int power = power_for(std::abs(*number), unit);
    if (const auto scaled = in_units_of(*number, 3 * power)) {
      return formatted("{}{}{}", *scaled, decimal_prefix(power), unit);
    }
  }
  return to_text(value);
}

std::string printable(std::string_view text) { return escaped(text, U""); }

std::string printable_lines(std::string_view text) { return escaped(text, U"\n\r\t"); }

std::string signed_percent(double fraction) {
  return formatted("{:+.{}f}%", fraction * 100, std::abs(fraction) < 0.9995 ? 1 : 0);
}

} // namespace cuassay
