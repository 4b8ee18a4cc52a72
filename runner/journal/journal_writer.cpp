#include "journal/journal_writer.hpp"

#include "journal/run_folder.hpp"
#include "model/remarks.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace cuassay {

namespace {

constexpr std::size_t reserved_blocks = 2;

bool may_be_spoilt_by_full_disk(const Record& record) {
  return record.has_artifacts || is_failure(record.status);
}

} // namespace

void JournalWriter::begin() {
  const std::vector<std::size_t> taken = journal_numbers(folder_);
  for (std::size_t number = taken.empty() ? 1 : taken.back() + 1; !file_; ++number) {
    path_ = journal_file(folder_, number);
    file_ = Descriptor(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file_ && errno != EEXIST) throw_errno("cannot write " + path_.string());
  }
  write_all(file_, encode_line(origin_), path_);
}

void JournalWriter::reserve() {
  if (!reserve_) reserve_ = hold_room(folder_, reserved_blocks);
}

void JournalWriter::write(const Entry& entry) {
  if (!file_) begin();
  write_all(file_, encode_line(entry), path_);
  if (since_sync_.seconds() > 1) sync();
}

void JournalWriter::append(const Entry& entry) {
  try {
    if (may_be_spoilt_by_full_disk(entry.record)) require_room(folder_); // The line might fit.
  } catch (const std::system_error& error) {
    // Unless it is recorded, a runaway or a core file fills the disk again on every resume.
    if (lost_its_worker(entry.record.status)) {
      Entry noted = entry;
      noted.record.reason = joined_remarks(
          {entry.record.reason, "by then no file could be written: " + error.code().message()});
      reserve_ = {};
      write(noted);
    }
    throw;
  }
  write(entry);
}

void JournalWriter::sync() {
  if (file_ && ::fdatasync(file_.get()) != 0) throw_errno("cannot write " + path_.string());
  since_sync_ = {};
}

} // namespace cuassay
