#pragma once

#include "model/enum_names.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace cuassay {

/// A parameter or a cell. std::monostate is "absent"; numbers are finite and in base units.
using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string>;
using Values = std::vector<Value>;

/// In the order of Value's alternatives.
enum class Type : std::uint8_t { none, boolean, integer, real, text };
template <>
inline constexpr auto enum_names<Type> = names("none", "boolean", "integer", "real", "text");

inline Type type_of(const Value& value) { return static_cast<Type>(value.index()); }
inline bool is_absent(const Value& value) { return type_of(value) == Type::none; }
inline bool is_numeric(Type type) { return type == Type::integer || type == Type::real; }

/// Empty unless the value is an integer or a real.
std::optional<double> as_number(const Value& value);

/// Exact and the same in any locale: "", "true", "42", "1.5e-06", or the text itself.
std::string to_text(const Value& value);
void append_text(std::string& out, const Value& value);

} // namespace cuassay
