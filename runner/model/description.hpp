#pragma once

#include "model/value.hpp"

namespace cuassay {

enum class Better : std::uint8_t { neither, lower, higher };
template <>
inline constexpr auto enum_names<Better> = names("neither", "lower", "higher");

/// Bits, as in the plugin ABI.
using Features = std::uint32_t;
inline constexpr Features gpu_feature = 1;
inline constexpr Features managed_memory_feature = 2;

/// Units with a meaning are "B", "s", "B/s", "FLOP/s", "Hz" and "ratio"; any other is a label.
struct Parameter {
  std::string name, help, unit;
  Type type = Type::none;
  Value default_value; ///< Absent if a scenario must give it. These three are of `type`.
  Value min, max;
  std::vector<std::string> choices; ///< Empty if any text will do.

  bool operator==(const Parameter&) const = default;
};

struct Metric {
  std::string name, help, unit;
  Type type = Type::real;
  Better better = Better::neither;
  bool is_phase = false; ///< A part of `time`, stacked in charts.

  bool operator==(const Metric&) const = default;
};

/// What a plugin says of itself.
struct Description {
  std::string name, summary;
  std::vector<Parameter> parameters;
  std::vector<Metric> metrics;
  Features needs = 0;
  bool gpu_timed = false;
  std::string timeline; ///< An artifact with track, label, start and end; or empty.

  bool operator==(const Description&) const = default;
};

/// The position of the item with this `name`.
template <class Named>
std::optional<std::size_t> index_named(const std::vector<Named>& items, std::string_view name) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].name == name) return i;
  }
  return std::nullopt;
}

} // namespace cuassay
