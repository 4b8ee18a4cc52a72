#include "model/value.hpp"

#include <charconv>

namespace cuassay {

namespace {

template <class Number>
void append_number(std::string& out, Number number) {
  std::array<char, 32> digits{};
  out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

} // namespace

std::optional<double> as_number(const Value& value) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return static_cast<double>(*integer);
  if (const auto* real = std::get_if<double>(&value)) return *real;
  return std::nullopt;
}

void append_text(std::string& out, const Value& value) {
  switch (type_of(value)) {
  case Type::none: break;
  case Type::boolean: out += std::get<bool>(value) ? "true" : "false"; break;
  case Type::integer: append_number(out, std::get<std::int64_t>(value)); break;
  case Type::real: append_number(out, std::get<double>(value)); break;
  case Type::text: out += std::get<std::string>(value); break;
  }
}

std::string to_text(const Value& value) {
  std::string text;
  append_text(text, value);
  return text;
}

} // namespace cuassay
