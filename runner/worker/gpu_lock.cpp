#include "worker/gpu_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cuassay {

Descriptor lock_gpu(const std::string& uuid, const std::function<void()>& on_wait) {
  // Not TMPDIR, which differs between users and jobs.
  const std::string path = "/tmp/cuassay-" + uuid + ".lock";
  // In /tmp, O_CREAT alone is refused on another user's file.
  Descriptor lock(::open(path.c_str(), O_RDONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0444));
  if (lock) {
    ::fchmod(lock.get(), 0444); // Whatever the umask.
  } else {
    lock = open_file(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  }
  if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
    on_wait();
    if (TEMP_FAILURE_RETRY(::flock(lock.get(), LOCK_EX)) != 0) throw_errno("cannot lock " + path);
  }
  return lock;
}

} // namespace cuassay
