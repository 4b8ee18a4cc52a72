#include "system/gpu_lock.hpp"

#include "system/interrupt.hpp"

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
  for (bool has_told = false; ::flock(lock.get(), LOCK_EX | LOCK_NB) != 0; pause_for(0.01)) {
    if (errno != EWOULDBLOCK) throw_errno("cannot lock " + path);
    if (!std::exchange(has_told, true)) on_wait();
  }
  return lock;
}

} // namespace cuassay
