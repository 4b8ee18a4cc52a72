#pragma once

#include "execute/worker_output.hpp"
#include "protocol/heartbeat.hpp"
#include "protocol/messages.hpp"
#include "system/process.hpp"

#include <functional>

namespace cuassay {

/// The worker is gone; `what()` has the phase and the cause.
struct WorkerLost : std::runtime_error {
  WorkerLost(const std::string& reason, Status how, Phase when, bool from_outside = false)
      : std::runtime_error(reason), status(how), phase(when), killed_from_outside(from_outside) {}

  Status status; ///< `crashed` or `timeout`.
  Phase phase;
  bool killed_from_outside;
};

/// The supervisor's handle on one worker process, and its watchdog.
class Worker {
public:
  /// Under a profiler, the worker's output goes to standard error instead of the log.
  explicit Worker(const Command& profiler = {});
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { printed_.finish(); }

  /// Never blocks, so several requests can be under way.
  void send(const Request& request);

  /// The next reply. Throws WorkerLost if the worker dies or spends `timeout` seconds in one call
  /// into the plugin, and Interrupted. Calls `on_waiting` once if another run holds the GPU.
  Reply receive(double timeout, const std::function<void()>& on_waiting = {});

  /// The next reply, which must be a T.
  template <class T>
  T expect(Reply reply) {
    if (!std::holds_alternative<T>(reply)) lose("sent a reply out of turn");
    return std::get<T>(std::move(reply));
  }

  /// Lets the worker end by itself, so that a profiler reports. Gives the status of waitpid(2).
  int hang_up(double timeout);

  /// Does not wait for the end, as destruction does.
  void kill() const { process_.kill(); }

private:
  struct Link {
    Descriptor ours, theirs;
  };
  static Link make_socket();

  /// Moves bytes both ways, waiting for a short while at most. False if none came.
  bool exchange(int patience_milliseconds);
  void flush_requests();
  std::optional<Reply> take_reply();
  [[noreturn]] void report_death();
  [[noreturn]] void lose(const std::string& cause, Status status = Status::crashed);

  Link socket_ = make_socket();
  Pipe output_ = make_pipe(); // Unlike a socket, it can be opened as /dev/stdout.
  Descriptor heartbeat_file_ = memory_file();
  Heartbeat heartbeat_{heartbeat_file_};
  Process process_;
  std::string requests_;
  LineBuffer replies_;
  WorkerOutput printed_;
};

} // namespace cuassay
