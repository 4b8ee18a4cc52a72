#include "system/write_watch.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>

namespace cuassay {

namespace {

using Mark = std::uint64_t;
constexpr Mark mark = 0x9e3779b97f4a7c15;

bool differ(const timespec& one, const timespec& other) {
  return one.tv_sec != other.tv_sec || one.tv_nsec != other.tv_nsec;
}

/// The kernel does the copying. On a page beyond the file's end it fails, where we would get
/// SIGBUS.
bool copy_mark(const void* from, void* to) {
  const Pipe pipe = make_pipe();
  return ::write(pipe.write_end.get(), from, sizeof(Mark)) == sizeof(Mark) &&
         ::read(pipe.read_end.get(), to, sizeof(Mark)) == sizeof(Mark);
}

} // namespace

WriteWatch::WriteWatch(fs::path path)
    : path_(std::move(path)), file_(open_file(path_, O_RDONLY)), at_start_(inspect()),
      page_(nullptr, [](void* page) { ::munmap(page, sizeof(Mark)); }) {
  const off_t last_byte = std::max<off_t>(at_start_.st_size - 1, 0);
  void* const page = ::mmap(nullptr, sizeof(Mark), PROT_READ | PROT_WRITE, MAP_PRIVATE, file_.get(),
                            last_byte - last_byte % ::sysconf(_SC_PAGESIZE));
  if (page == MAP_FAILED) throw_errno("cannot map " + path_.string());
  page_.reset(page);
  copy_mark(&mark, page); // If it fails, the file is being written, and the mark is missed later.
}

struct stat WriteWatch::inspect() const {
  struct stat facts{};
  if (::fstat(file_.get(), &facts) != 0) throw_errno("cannot read " + path_.string());
  return facts;
}

bool WriteWatch::was_truncated() const {
  Mark found = 0;
  return !copy_mark(page_.get(), &found) || found != mark;
}

bool WriteWatch::was_written() const {
  // The size comes first: a truncation changes it before it discards any page.
  const struct stat now = inspect();
  return now.st_size != at_start_.st_size || differ(now.st_mtim, at_start_.st_mtim) ||
         (differ(now.st_ctim, at_start_.st_ctim) && was_truncated());
}

bool WriteWatch::was_replaced() const {
  struct stat named{};
  return ::stat(path_.c_str(), &named) != 0 || named.st_dev != at_start_.st_dev ||
         named.st_ino != at_start_.st_ino;
}

} // namespace cuassay
