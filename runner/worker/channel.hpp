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
  void send(const Reply& reply) const;

  Heartbeat& heartbeat() { return heartbeat_; }

private:
  Descriptor socket_{worker_socket};
  Heartbeat heartbeat_{Descriptor(worker_heartbeat)};
  LineBuffer input_;
};

} // namespace cuassay
