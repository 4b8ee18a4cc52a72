#pragma once

#include "model/description.hpp"

namespace cuassay {

/// 64 bits of hash of a plugin's name and a point's values. Stored runs depend on it.
enum class PointId : std::uint64_t {};

/// `values` holds every parameter, in declared order and of its declared type.
PointId point_id(const Description& plugin, const Values& values);

/// "p" and 16 hexadecimal digits. The letter keeps spreadsheets from reading a number.
std::string to_text(PointId id);

/// FNV-1a, which can be continued from an earlier result.
std::uint64_t stable_hash(std::string_view bytes, std::uint64_t hash = 0xcbf29ce484222325U);

} // namespace cuassay
