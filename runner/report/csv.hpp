#pragma once

#include "model/row.hpp"

#include <span>

namespace cuassay {

/// Appends one RFC 4180 line. Text that a spreadsheet would take for a formula gains a leading
/// apostrophe.
void append_csv_line(std::string& out, std::span<const Value> cells);

/// One cell of such a line, without a separator.
void append_csv_cell(std::string& out, const Value& cell);

/// The line of column names.
std::string csv_header(const std::vector<Column>& columns);

} // namespace cuassay
