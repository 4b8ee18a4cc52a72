#include "worker/channel.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdio>

namespace cuassay {

Channel::Channel() { ::fcntl(socket_.get(), F_SETFD, FD_CLOEXEC); }

void Channel::lose_link() {
  heartbeat_.mark_lost_descriptor();
  ::_exit(1);
}

void Channel::check_descriptors() {
  std::array<pollfd, 3> ours{{{STDOUT_FILENO}, {STDERR_FILENO}, {socket_.get()}}};
  ::poll(ours.data(), ours.size(), 0);
  for (const pollfd& polled : ours) {
    if ((polled.revents & POLLNVAL) != 0) lose_link();
  }
}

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

void Channel::send(const Reply& reply) {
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
