#include "system/write_watch.hpp"

#include <fcntl.h>

namespace cuassay {

namespace {

bool differ(const timespec& one, const timespec& other) {
  return one.tv_sec != other.tv_sec || one.tv_nsec != other.tv_nsec;
}

} // namespace

WriteWatch::WriteWatch(fs::path path)
    : path_(std::move(path)), file_(open_file(path_, O_RDONLY)), at_start_(inspect()) {}

struct stat WriteWatch::inspect() const {
  struct stat facts{};
  if (::fstat(file_.get(), &facts) != 0) throw_errno("cannot read " + path_.string());
  return facts;
}

bool WriteWatch::was_written() const {
  const struct stat now = inspect();
  return now.st_size != at_start_.st_size || differ(now.st_mtim, at_start_.st_mtim);
}

bool WriteWatch::may_have_been_written() const {
  const struct stat now = inspect();
  // Losing its name to another file also changes its status.
  return was_written() ||
         (now.st_nlink == at_start_.st_nlink && differ(now.st_ctim, at_start_.st_ctim));
}

} // namespace cuassay
