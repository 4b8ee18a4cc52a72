#include "execute/worker.hpp"

#include "model/format.hpp"
#include "model/readable.hpp"
#include "system/clock.hpp"
#include "system/installation.hpp"
#include "system/interrupt.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cuassay {

namespace {

constexpr int glance_milliseconds = 25;
constexpr double runner_timeout = 120; // The least for phases that are not the plugin's.
constexpr double longest_lap = 1;      // Any longer, and the whole job had been suspended.
constexpr std::size_t reply_limit = std::size_t{128} << 20U; // Over twice a million pairs.

Command worker_command(Command profiler) {
  profiler.push_back(installation().worker);
  return profiler;
}

/// Gives `take` what has arrived. Closes the descriptor at its end.
template <class Take>
bool drain(const pollfd& polled, Descriptor& from, const Take& take) {
  if ((polled.revents & ~POLLOUT) == 0) return false;
  std::array<char, 65536> bytes;
  const ssize_t got = ::read(from.get(), bytes.data(), bytes.size());
  if (got > 0) take(std::string_view(bytes.data(), static_cast<std::size_t>(got)));
  if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR)) from = {};
  return got > 0;
}

bool is_kill_from_outside(int signal) {
  return signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP;
}

} // namespace

Worker::Link Worker::make_socket() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_errno("cannot connect to a worker");
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Worker::Worker(const Command& profiler)
    : process_(worker_command(profiler),
               {-1, profiler.empty() ? output_.write_end.get() : STDERR_FILENO,
                profiler.empty() ? output_.write_end.get() : STDERR_FILENO, socket_.theirs.get(),
                heartbeat_file_.get()}) {
  static_assert(worker_socket == 3 && worker_heartbeat == 4);
  socket_.theirs = {};
  output_.write_end = {};
}

void Worker::send(const Request& request) {
  requests_ += encode(request);
  flush_requests();
}

void Worker::flush_requests() {
  if (requests_.empty()) return;
  const ssize_t sent =
      ::send(socket_.ours.get(), requests_.data(), requests_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (sent > 0) requests_.erase(0, static_cast<std::size_t>(sent));
}

bool Worker::exchange(int patience_milliseconds) {
  const auto socket_events = static_cast<short>(requests_.empty() ? POLLIN : POLLIN | POLLOUT);
  std::array<pollfd, 2> polled{
      {{socket_.ours.get(), socket_events, 0}, {output_.read_end.get(), POLLIN, 0}}};
  ::poll(polled.data(), polled.size(), patience_milliseconds);
  flush_requests();
  const bool printed =
      drain(polled[1], output_.read_end, [&](auto bytes) { printed_.append(bytes); });
  return drain(polled[0], socket_.ours, [&](auto bytes) { replies_.append(bytes); }) || printed;
}

std::optional<Reply> Worker::take_reply() {
  const auto line = replies_.next();
  if (replies_.size() > reply_limit) lose("sent a reply without end");
  if (!line) return std::nullopt;
  try {
    Reply reply = decode_reply(*line);
    if (heartbeat_.phase() == Phase::idle) printed_.forget_last_line();
    return reply;
  } catch (const DecodeError&) {
    lose("wrote to a descriptor that belongs to the worker");
  }
}

Reply Worker::receive(double timeout, const std::function<void()>& on_waiting) {
  std::uint64_t beat = heartbeat_.beat();
  double since_beat = 0;
  Stopwatch lap;
  bool has_told = false;
  for (bool has_ended = false;;) {
    check_interrupted();
    if (std::optional<Reply> reply = take_reply()) return *std::move(reply);
    // What a dead worker had sent is still taken in.
    if (!exchange(socket_.ours && !has_ended ? glance_milliseconds : 1)) {
      if (has_ended) report_death();
      has_ended = process_.has_ended();
    }

    const Phase phase = heartbeat_.phase();
    if (phase == Phase::waiting_for_gpu && on_waiting && !std::exchange(has_told, true)) {
      on_waiting();
    }
    since_beat += std::min(std::exchange(lap, {}).seconds(), longest_lap);
    if (beat != heartbeat_.beat() || phase == Phase::waiting_for_gpu) {
      beat = heartbeat_.beat();
      since_beat = 0;
    }
    const double limit = phase >= Phase::load ? timeout : std::max(timeout, runner_timeout);
    if (since_beat > limit) {
      if (process_.has_ended()) report_death(); // A child of its own had kept on printing.
      lose(formatted("did not return within {}", as_typed(limit, "s")), Status::timeout);
    }
  }
}

void Worker::report_death() {
  const int status = process_.wait();
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (signal == SIGXFSZ) {
    // No fault of the point's, which must stay pending until there is room.
    throw std::system_error(EFBIG, std::generic_category(), "the plugin cannot write a file");
  }
  if (heartbeat_.has_lost_descriptor()) lose("closed a descriptor that belongs to the worker");
  printed_.finish();
  std::string reason =
      formatted("{}: the process {}", name_of(heartbeat_.phase()), describe_exit(status));
  if (!printed_.last_line().empty()) reason += "; its last output: " + printed_.last_line();
  throw WorkerLost(reason, Status::crashed, heartbeat_.phase(), is_kill_from_outside(signal));
}

void Worker::lose(const std::string& cause, Status status) {
  const Phase phase = heartbeat_.phase();
  process_.kill();
  throw WorkerLost(formatted("{}: {}", name_of(phase), cause), status, phase);
}

int Worker::hang_up(double timeout) {
  ::shutdown(socket_.ours.get(), SHUT_WR);
  for (const Stopwatch watch; !process_.has_ended();) {
    check_interrupted();
    if (watch.seconds() > std::max(timeout, runner_timeout)) process_.kill();
    exchange(glance_milliseconds);
  }
  return process_.wait();
}

} // namespace cuassay
