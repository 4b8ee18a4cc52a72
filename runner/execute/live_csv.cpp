#include "execute/live_csv.hpp"

#include "report/csv.hpp"

#include <fcntl.h>

namespace cuassay {

LiveCsv::LiveCsv(const fs::path& folder, const Step& step, std::span<LaneResults> lanes, bool retry)
    : path_(folder / (step.id + ".csv")) {
  const bool was_begun = fs::exists(path_);
  AtomicFile start(path_);
  start.write(csv_header(step.columns.all()));
  for (LaneResults& lane : was_begun ? lanes : lanes.first(0)) {
    lane.visit(step, [&](const Step& /*step*/, const Row& row, std::span<const Record> records) {
      if (row.status == Status::missing || (retry && is_failure(records.back().status))) return;
      line_.clear();
      append_csv_line(line_, row.cells);
      start.write(line_);
    });
  }
  start.commit();
  file_ = open_file(path_, O_WRONLY | O_APPEND);
  size_ = fs::file_size(path_);
}

void LiveCsv::append(const Row& row) {
  line_.clear();
  append_csv_line(line_, row.cells);
  try {
    write_all(file_, line_, path_);
  } catch (const std::system_error&) {
    std::error_code ignored;
    fs::resize_file(path_, size_, ignored);
    throw;
  }
  size_ += line_.size();
}

} // namespace cuassay
