#include "system/write_watch.hpp"

#include <fcntl.h>
#include <sys/stat.h>

namespace cuassay {

WriteWatch::WriteWatch(const fs::path& path)
    : file_(open_file(path, O_RDONLY)), at_start_(last_write()) {}

std::optional<std::chrono::nanoseconds> WriteWatch::last_write() const {
  struct stat facts{};
  if (::fstat(file_.get(), &facts) != 0) return std::nullopt;
  return std::chrono::seconds(facts.st_mtim.tv_sec) +
         std::chrono::nanoseconds(facts.st_mtim.tv_nsec);
}

} // namespace cuassay
