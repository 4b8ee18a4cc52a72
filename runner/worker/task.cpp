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
  Sampling(Session& session, const Task& task)
      : session_(session), settings_(session.settings), task_(task) {}

  Record run() {
    const std::optional<double> first_time = set_up(Order::point_first);
    meet([] { return false; });

    Measure measure = settings_.measure;
    // A lane in lockstep must not drop its load to set up again.
    const bool changes_places =
        baseline_ && !settings_.profiled && !settings_.lockstep && measure.max_samples > 1;
    if (changes_places) {
      measure.min_samples = (measure.min_samples + 1) / 2;
      measure.max_samples = (measure.max_samples + 1) / 2;
      measure.max_time /= 2;
    }
    if (!by_events() || settings_.profiled || !collect(TimingKind::gated, measure)) {
      collect(without_gate(), measure);
    }
    verify();
    if (changes_places) sample_in_swapped_places();

    record_.first_time = first_time.value_or(record_.samples.front());
    if (fell_back_) {
      record_.reason =
          "timed by the wall clock: the wait for the device is slow, as with hundreds of "
          "streams, and could hide work that escapes";
    }
    point_->report(median(record_.samples), record_);
    record_.setup_time = earlier_setup_time_ + point_->setup_time();
    record_.verify_time = earlier_verify_time_ + point_->verify_time();
    // Lanes that are still sampling must keep feeling this one's load.
    meet([&] { return take_sample(*point_, without_gate(), settings_).has_value(); });
    return std::move(record_);
  }

private:
  enum class Order { point_first, baseline_first };

  /// Returns the cost of the point's first run, if it was warmed up.
  std::optional<double> set_up(Order order) {
    const auto set_up_baseline = [&] {
      if (task_.baseline) baseline_.emplace(session_, task_, Instance::Side::baseline).setup();
    };
    if (order == Order::baseline_first) set_up_baseline();
    point_.emplace(session_, task_, Instance::Side::point).setup();
    if (order == Order::point_first) set_up_baseline();

    const std::optional<double> first_time = warm_up(*point_, settings_);
    const double baseline_time = baseline_ ? warm_up(*baseline_, settings_).value_or(0) : 0;
    fell_back_ = fell_back_ || point_->fell_back() || (baseline_ && baseline_->fell_back());
    // Enqueueing took less than the whole first run did.
    patience_ = std::min(0.1 + 2 * std::max(first_time.value_or(0), baseline_time), 0.5);
    return first_time;
  }

  /// Where its memory lies changes a point's time by more than the samples scatter. So each of a
  /// pair takes half its samples in the other's place, and the speedup's interval spans both.
  void sample_in_swapped_places() {
    earlier_setup_time_ = point_->setup_time();
    earlier_verify_time_ = point_->verify_time();
    std::vector<Values> metrics = point_->exchange_samples();
    baseline_.reset();
    point_.reset();
    set_up(Order::baseline_first);
    point_->exchange_samples(std::move(metrics));

    const Measure& measure = settings_.measure;
    const std::size_t first_half = record_.samples.size();
    const std::size_t count = std::min<std::size_t>(2 * first_half, measure.max_samples);
    bool timing_holds = by_events() || record_.timing == TimingKind::wall;
    while (timing_holds && record_.samples.size() < count) timing_holds = add_round();
    if (!timing_holds) collect(without_gate(), measure);
    record_.converged = record_.converged && timing_holds &&
                        has_converged(record_.samples, measure.precision, record_.tick) &&
                        has_converged(record_.baseline_samples, measure.precision, record_.tick);
    verify();
  }

  void verify() {
    if (settings_.measure.verify_every) return;
    point_->verify();
    if (baseline_) baseline_->verify();
  }

  [[nodiscard]] bool by_events() const {
    return point_->is_gpu_timed() && (!baseline_ || baseline_->is_gpu_timed());
  }

  [[nodiscard]] TimingKind without_gate() const {
    return by_events() && !baseline_ ? TimingKind::ungated : TimingKind::wall;
  }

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
    if (&instance == &*point_ && instance.gpu() && instance.gpu()->throttled()) ++record_.throttled;
    return true;
  }

  bool add_round() {
    if (!baseline_) return add_sample(*point_, record_.samples);
    static std::mt19937 order{std::random_device{}()};
    if (std::bernoulli_distribution{}(order)) {
      return add_sample(*point_, record_.samples) &&
             add_sample(*baseline_, record_.baseline_samples);
    }
    return add_sample(*baseline_, record_.baseline_samples) && add_sample(*point_, record_.samples);
  }

  /// Starts afresh. False if this timing cannot be used.
  bool collect(TimingKind timing, const Measure& measure) {
    record_ = {.tick = tick_of(timing, session_), .timing = timing};
    point_->exchange_samples();
    const Stopwatch watch;
    Progress progress = Progress::sampling;
    do {
      if (!add_round()) return false;
      progress = assess(record_.samples, record_.baseline_samples,
                        watch.seconds() / (baseline_ ? 2 : 1), measure, record_.tick);
    } while (progress == Progress::sampling && !settings_.profiled);
    record_.converged = progress == Progress::converged;
    return true;
  }

  Session& session_;
  const Configure& settings_;
  const Task& task_;
  std::optional<Instance> point_, baseline_;
  double patience_ = 0, earlier_setup_time_ = 0, earlier_verify_time_ = 0;
  bool fell_back_ = false;
  Record record_;
};

} // namespace

Outcome perform(Session& session, const Task& task) {
  Outcome outcome;
  {
    Sampling sampling(session, task); // Outlives the handlers, which read the phase that failed.
    try {
      outcome.record = sampling.run();
    } catch (const PointFailure& failure) {
      outcome = {failure.record, failure.baseline};
    } catch (const std::exception& error) {
      const Phase phase = session.channel.heartbeat().phase();
      outcome.record = {Status::error, formatted("{}: {}", name_of(phase), error.what())};
    }
  }
  outcome.holds_gpu = session.gpu.has_value();
  if (!session.gpu) return outcome;
  const bool is_healthy = Gpu::is_healthy();
  if (!is_healthy && outcome.record.status == Status::ok) {
    outcome.record = {Status::error, "destroy: it left CUDA in an error"};
  }
  outcome.worker_spent = !is_healthy || session.gpu->is_encumbered();
  return outcome;
}

} // namespace cuassay
