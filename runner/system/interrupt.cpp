#include "system/interrupt.hpp"

#include "system/clock.hpp"

#include <atomic>
#include <csignal>
#include <thread>

namespace cuassay {

namespace {

std::atomic<bool> asked{false};

} // namespace

void catch_interrupts() {
  const auto handler = [](int /*signal*/) { asked = true; };
  std::signal(SIGPIPE, SIG_IGN); // A closed pipe on standard error must not end a run.
  std::signal(SIGINT, handler);
  std::signal(SIGTERM, handler);
  if (std::signal(SIGHUP, handler) == SIG_IGN) std::signal(SIGHUP, SIG_IGN); // Under nohup.
}

void interrupt() { asked = true; }

void check_interrupted() {
  if (asked) throw Interrupted();
}

void pause_for(double seconds) {
  for (const Stopwatch watch; watch.seconds() < seconds; check_interrupted()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

} // namespace cuassay
