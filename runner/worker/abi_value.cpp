#include "worker/abi_value.hpp"

#include "model/format.hpp"

#include <cmath>
#include <stdexcept>

namespace cuassay {

static_assert(static_cast<int>(Type::boolean) == CUASSAY_TYPE_BOOLEAN &&
              static_cast<int>(Type::integer) == CUASSAY_TYPE_INTEGER &&
              static_cast<int>(Type::real) == CUASSAY_TYPE_REAL &&
              static_cast<int>(Type::text) == CUASSAY_TYPE_TEXT);

Value from_abi(const cuassay_value& raw, Type type) {
  if (raw.type == CUASSAY_TYPE_NONE) return {};
  if (raw.type == CUASSAY_TYPE_INTEGER && type == Type::real) {
    return static_cast<double>(raw.integer);
  }
  if (raw.type != static_cast<std::int32_t>(type)) {
    throw std::runtime_error(formatted("the value is not of its declared type, {}", name_of(type)));
  }
  switch (type) {
  case Type::boolean: return raw.integer != 0;
  case Type::integer: return raw.integer;
  case Type::real:
    if (!std::isfinite(raw.real)) throw std::runtime_error(formatted("the value is {}", raw.real));
    return raw.real;
  default: return text_or_empty(raw.text);
  }
}

cuassay_value to_abi(const Value& value) {
  cuassay_value raw{static_cast<std::int32_t>(type_of(value))};
  if (const auto* flag = std::get_if<bool>(&value)) raw.integer = *flag ? 1 : 0;
  if (const auto* integer = std::get_if<std::int64_t>(&value)) raw.integer = *integer;
  if (const auto* real = std::get_if<double>(&value)) raw.real = *real;
  if (const auto* text = std::get_if<std::string>(&value)) raw.text = text->c_str();
  return raw;
}

} // namespace cuassay
