#pragma once

#include "protocol/heartbeat.hpp"
#include "protocol/messages.hpp"

namespace cuassay {

/// The worker's end of its link to the supervisor. Without the link the process ends at once.
class Channel {
public:
  Channel();

  Request receive();
  [[nodiscard]] bool has_request() const;
  void send(const Reply& reply);
  /// Ends the process if a plugin has closed the link or its output, whose number the next file
  /// would take. One system call, so never while timing.
  void check_descriptors();

  Heartbeat& heartbeat() { return heartbeat_; }

private:
  [[noreturn]] void lose_link();

  Descriptor socket_{worker_socket};
  Heartbeat heartbeat_{Descriptor(worker_heartbeat)};
  LineBuffer input_;
};

} // namespace cuassay
