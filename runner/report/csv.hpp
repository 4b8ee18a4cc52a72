#pragma once

#include "model/row.hpp"

#include <span>

namespace cuassay {

/// Appends one RFC 4180 line. Text that a spreadsheet would take for a formula gains a leading
/// apostrophe.
void append_csv_line(std::string& out, std::span<const Value> cells);

/// The same, but a real always has a point or an exponent, so that readers which guess a column's
/// type do not guess from its values.
void append_typed_csv_line(std::string& out, std::span<const Value> cells);

/// The line of column names.
std::string csv_header(const std::vector<Column>& columns);

} // namespace cuassay
