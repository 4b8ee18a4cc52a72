#include "worker/serve.hpp"

#include "worker/machine.hpp"
#include "worker/task.hpp"

#include <sys/prctl.h>

#include <csignal>
#include <cstdio>

namespace cuassay {

namespace {

Reply load(Session& session, const std::string& path) {
  try {
    session.plugin = load_plugin(path, session.channel.heartbeat());
    return session.plugin.description;
  } catch (const std::exception& error) {
    return Refusal{error.what()};
  }
}

std::optional<Reply> answer(Session& session, const Request& request, Machine (*probe)()) {
  if (const auto* task = std::get_if<Task>(&request)) return perform(session, *task);
  if (const auto* wanted = std::get_if<Load>(&request)) return load(session, wanted->path);
  if (const auto* settings = std::get_if<Configure>(&request)) {
    session.settings = *settings;
    std::error_code gone; // Then a plugin that needs it says which file it misses.
    fs::current_path(settings->directory, gone);
  }
  if (std::holds_alternative<StartDriver>(request)) {
    session.channel.heartbeat().enter(Phase::starting_cuda);
    start_driver();
  }
  if (!std::holds_alternative<Probe>(request)) return std::nullopt;
  session.channel.heartbeat().enter(Phase::starting_cuda);
  return probe();
}

} // namespace

int serve(Machine (*probe)()) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);       // Again, since a profiler may stand in between.
  std::setvbuf(stdout, nullptr, _IOLBF, 0); // A plugin's last lines survive its crash.
  try {
    Session session;
    for (;;) {
      const std::optional<Reply> reply = answer(session, session.channel.receive(), probe);
      session.channel.check_descriptors();
      session.channel.heartbeat().enter(Phase::idle);
      if (!reply) continue;
      session.channel.send(*reply);
      // Tasks that were sent ahead are left for the next worker.
      const auto* outcome = std::get_if<Outcome>(&*reply);
      while (outcome && outcome->worker_spent) session.channel.receive();
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "cuassay-worker, which only cuassay starts: %s\n", error.what());
    return 1;
  }
}

} // namespace cuassay
