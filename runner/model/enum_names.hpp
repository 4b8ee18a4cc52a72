#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace cuassay {

/// Specialised beside each enum that users read or type, with its names in order of value.
template <class Enum>
inline constexpr std::array<std::string_view, 0> enum_names{};

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return enum_names<Enum>.at(static_cast<std::size_t>(value));
}

template <class Enum>
constexpr std::optional<Enum> enum_named(std::string_view name) {
  for (std::size_t i = 0; i < enum_names<Enum>.size(); ++i) {
    if (enum_names<Enum>[i] == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

template <class... Names>
constexpr std::array<std::string_view, sizeof...(Names)> names(Names... each) {
  return {each...};
}

} // namespace cuassay
