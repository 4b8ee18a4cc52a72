// The parts of a report's page, one file each.
#pragma once

#include "report/html/contents.hpp"
#include "report/html/elements.hpp"
#include "report/html/gallery.hpp"

namespace cuassay {

/// Each run's verdict, then the rows that failed, grouped by their reasons.
Html verdict_html(const ReportContents& contents);

/// The lanes, ranked as `compare --across host,device` ranks them; nothing if there is only one.
Html lanes_html(const compare::Readings& times, Gallery& gallery);

/// A step's rows, or an excerpt of them, and what they have in common.
Html rows_html(const StepDigest& digest);

/// How, where and from what a run was made.
Html provenance_html(const StoredRun& run);

/// A status, in the colour of its consequence.
Html status_html(const Step& step, const Row& row);

/// A reason, cut if it is very long.
Html reason_html(std::string_view reason);

extern const std::string_view style_sheet;

} // namespace cuassay
