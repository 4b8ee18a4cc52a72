#pragma once

#include "results/stored_run.hpp"

#include <functional>
#include <span>

namespace cuassay {

/// `records` are those behind the row, one a repeat. Both are valid only during the call.
using RowVisitor =
    std::function<void(const Step& step, const Row& row, std::span<const Record> records)>;

/// Streams every row from the journal: by step, then lane, then plan order. A point with no record
/// is `missing`. A step that could not be planned has one row, without `point` or parameters.
void for_each_row(const StoredRun& run, const RowVisitor& visit);

} // namespace cuassay
