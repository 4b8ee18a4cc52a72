#include "journal/journal_writer.hpp"

#include "journal/run_folder.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace cuassay {

void JournalWriter::begin() {
  const std::vector<std::size_t> taken = journal_numbers(folder_);
  for (std::size_t number = taken.empty() ? 1 : taken.back() + 1; !file_; ++number) {
    path_ = journal_file(folder_, number);
    file_ = Descriptor(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file_ && errno != EEXIST) throw_errno("cannot write " + path_.string());
  }
  write_all(file_, encode_line(origin_), path_);
}

void JournalWriter::append(const Entry& entry) {
  if (!file_) begin();
  write_all(file_, encode_line(entry), path_);
  if (since_sync_.seconds() > 1) sync();
}

void JournalWriter::sync() {
  if (file_ && ::fdatasync(file_.get()) != 0) throw_errno("cannot write " + path_.string());
  since_sync_ = {};
}

} // namespace cuassay
