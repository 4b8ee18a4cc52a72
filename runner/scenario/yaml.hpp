#pragma once

#include "scenario/node.hpp"

namespace cuassay {

inline constexpr std::size_t nesting_limit = 64;
inline constexpr std::size_t node_limit = 1'000'000;

/// Reads the one document of a file. What leaves the rest readable, such as a repeated key, is
/// added to `diagnostics`; anything else is thrown as a Mistake.
const Node& parse_yaml(const SourceText& origin, NodeStore& store, Diagnostics& diagnostics);

/// Text as a double-quoted YAML scalar on one line.
std::string yaml_quoted(std::string_view text);

} // namespace cuassay
