#pragma once

#include "report/html/contents.hpp"
#include "report/html/gallery.hpp"

namespace cuassay {

/// The whole report, as one file that has no script and loads nothing.
std::string report_page(const ReportContents& contents, Gallery& gallery);

} // namespace cuassay
