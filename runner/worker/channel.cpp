#include "worker/channel.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdio>

namespace cuassay {

namespace {

[[noreturn]] void lose_link() {
  std::fputs("the plugin closed a descriptor that belongs to the worker\n", stderr);
  ::_exit(1);
}

} // namespace

Channel::Channel() { ::fcntl(socket_.get(), F_SETFD, FD_CLOEXEC); }

Request Channel::receive() {
  for (;;) {
    if (const auto line = input_.next()) return decode_request(*line);
    std::array<char, 16384> bytes;
    const ssize_t got = TEMP_FAILURE_RETRY(::recv(socket_.get(), bytes.data(), bytes.size(), 0));
    if (got == 0) std::exit(0); // A profiler writes its report from an exit handler.
    if (got < 0) lose_link();
    input_.append({bytes.data(), static_cast<std::size_t>(got)});
  }
}

bool Channel::has_request() const {
  pollfd socket{socket_.get(), POLLIN, 0};
  return ::poll(&socket, 1, 0) > 0;
}

void Channel::send(const Reply& reply) const {
  std::fflush(stdout);
  const std::string line = encode(reply);
  // send, not write: if a plugin reopened this number as a file, that file stays untouched.
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t sent =
        TEMP_FAILURE_RETRY(::send(socket_.get(), rest.data(), rest.size(), MSG_NOSIGNAL));
    if (sent < 0) lose_link();
    rest.remove_prefix(static_cast<std::size_t>(sent));
  }
}

} // namespace cuassay
