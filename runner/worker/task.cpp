#include "worker/task.hpp"

#include "model/format.hpp"
#include "stats/estimate.hpp"
#include "stats/stopping.hpp"
#include "system/clock.hpp"
#include "worker/sample.hpp"

#include <algorithm>
#include <random>

namespace cuassay {

namespace {

/// A point's samples, and its baseline's beside them.
class Sampling {
public:
  Sampling(Session& session, Instance& point, Instance* baseline)
      : session_(session), settings_(session.settings), point_(point), baseline_(baseline) {}

  Record run() {
    const std::optional<double> first_time = warm_up(point_, settings_);
    const double baseline_time = baseline_ ? warm_up(*baseline_, settings_).value_or(0) : 0;
    // Enqueueing took less than the whole first run did.
    patience_ = std::min(0.1 + 2 * std::max(first_time.value_or(0), baseline_time), 0.5);
    meet([] { return false; });

    const bool by_events = point_.is_gpu_timed() && (!baseline_ || baseline_->is_gpu_timed());
    const TimingKind without_gate =
        by_events && !baseline_ ? TimingKind::ungated : TimingKind::wall;
    if (!by_events || settings_.profiled || !collect(TimingKind::gated)) collect(without_gate);
    record_.first_time = first_time.value_or(record_.samples.front());

    if (!settings_.measure.verify_every) {
      point_.verify();
      if (baseline_) baseline_->verify();
    }
    point_.report(median(record_.samples), record_);
    // Lanes that are still sampling must keep feeling this one's load.
    meet([&] { return take_sample(point_, without_gate, settings_).has_value(); });
    return std::move(record_);
  }

private:
  /// Waits for the other lanes, calling `keep_busy` for as long as it returns true.
  template <class KeepBusy>
  void meet(const KeepBusy& keep_busy) {
    if (!settings_.lockstep) return;
    session_.channel.send(Meet{});
    while (!session_.channel.has_request() && keep_busy()) {}
    session_.channel.heartbeat().enter(Phase::idle);
    session_.channel.receive();
  }

  /// False if the gate expired twice running. Once can be the host's doing.
  bool add_sample(Instance& instance, std::vector<double>& samples) {
    auto seconds = take_sample(instance, record_.timing, settings_, patience_);
    if (!seconds) seconds = take_sample(instance, record_.timing, settings_, patience_);
    if (!seconds) return false;
    samples.push_back(std::max(*seconds, record_.tick));
    if (&instance == &point_ && point_.gpu() && point_.gpu()->throttled()) ++record_.throttled;
    return true;
  }

  bool add_round() {
    if (!baseline_) return add_sample(point_, record_.samples);
    static std::mt19937 order{std::random_device{}()};
    if (std::bernoulli_distribution{}(order)) {
      return add_sample(point_, record_.samples) &&
             add_sample(*baseline_, record_.baseline_samples);
    }
    return add_sample(*baseline_, record_.baseline_samples) && add_sample(point_, record_.samples);
  }

  /// Starts afresh. False if this timing cannot be used.
  bool collect(TimingKind timing) {
    record_ = {.tick = tick_of(timing, session_), .timing = timing};
    point_.forget_samples();
    const Stopwatch watch;
    Progress progress = Progress::sampling;
    do {
      if (!add_round()) return false;
      progress = assess(record_.samples, record_.baseline_samples,
                        watch.seconds() / (baseline_ ? 2 : 1), settings_.measure, record_.tick);
    } while (progress == Progress::sampling && !settings_.profiled);
    record_.converged = progress == Progress::converged;
    return true;
  }

  Session& session_;
  const Configure& settings_;
  Instance& point_;
  Instance* baseline_;
  double patience_ = 0;
  Record record_;
};

} // namespace

Outcome perform(Session& session, const Task& task) {
  Outcome outcome;
  {
    Instance point(session, task.point, task.artifact_folder);
    std::optional<Instance> baseline;
    try {
      point.setup();
      if (task.baseline) baseline.emplace(session, *task.baseline, std::nullopt).setup();
      outcome.record = Sampling(session, point, baseline ? &*baseline : nullptr).run();
    } catch (const PointFailure& failure) {
      outcome = {failure.record, failure.baseline};
    } catch (const std::exception& error) {
      const Phase phase = session.channel.heartbeat().phase();
      outcome.record = {Status::error, formatted("{}: {}", name_of(phase), error.what())};
    }
  }
  outcome.worker_spent = session.gpu && !Gpu::is_healthy();
  if (outcome.worker_spent && outcome.record.status == Status::ok) {
    outcome.record = {Status::error, "destroy: it left CUDA in an error"};
  }
  return outcome;
}

} // namespace cuassay
