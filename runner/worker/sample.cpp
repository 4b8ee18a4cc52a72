#include "worker/sample.hpp"

#include "model/format.hpp"
#include "system/clock.hpp"

#include <nvtx3/nvToolsExt.h>

#include <algorithm>

namespace cuassay {

namespace {

// Waiting for an idle device takes a few microseconds. The host can also be held up, so only work
// that lingers in every one of several runs has escaped.
constexpr double escape_threshold = 20e-6;
constexpr int escape_confirmations = 4;
constexpr int escape_controls = 2;
constexpr double certain_escape = 10e-3; // Needs no control, whose pause could time the point out.

/// The least that the wall clock can tell apart: the time of reading it.
double wall_tick() {
  static const double tick = [] {
    double least = 1e-3;
    for (int i = 0; i < 100; ++i) {
      const Stopwatch watch;
      double reading = 0;
      while (reading == 0) reading = watch.seconds();
      least = std::min(least, reading);
    }
    return least;
  }();
  return tick;
}

double time_by_wall(Instance& instance) {
  const bool on_gpu = instance.gpu() != nullptr;
  if (on_gpu) Gpu::synchronize();
  const Stopwatch watch;
  instance.run();
  if (on_gpu) Gpu::synchronize();
  return watch.seconds();
}

struct Rehearsal {
  double cost = 0;
  double lingering = 0; ///< The wait for the device once the stream was done.
};

/// Without the gate, against which lazy module loading would deadlock. The wait for the device
/// starts `pause` seconds after the stream is done.
Rehearsal rehearse(Instance& instance, double pause = 0) {
  Rehearsal rehearsal;
  instance.reset();
  if (instance.is_gpu_timed()) {
    Gpu::synchronize();
    const Stopwatch watch;
    instance.gpu()->time_ungated([&] { instance.run(); });
    rehearsal.cost = watch.seconds();
    // A sleep would leave the core cold, and the wait longer.
    while (watch.seconds() < rehearsal.cost + pause) {}
    Gpu::synchronize();
    rehearsal.lingering = watch.seconds() - rehearsal.cost - pause;
  } else {
    rehearsal.cost = time_by_wall(instance);
  }
  instance.after_sample();
  return rehearsal;
}

/// How long work outlasts the stream, if any does. `first` is one rehearsal's `lingering`.
/// If that cannot be told, the instance goes over to the wall clock, which waits for all work.
std::optional<double> find_escape(Instance& instance, double first) {
  double least = first;
  double most = first;
  for (int i = 0; i < escape_confirmations && least > escape_threshold; ++i) {
    const double lingering = rehearse(instance).lingering;
    least = std::min(least, lingering);
    most = std::max(most, lingering);
  }
  if (least <= escape_threshold) return std::nullopt;
  if (least > certain_escape) return least;
  // The wait also visits every stream. A pause lets escaped work end, and leaves that cost as it
  // is.
  for (int i = 0; i < escape_controls; ++i) {
    if (rehearse(instance, 2 * most).lingering < least / 2) return least;
  }
  instance.fall_back_to_wall_clock();
  return std::nullopt;
}

} // namespace

double tick_of(TimingKind timing, const Session& session) {
  return timing == TimingKind::wall ? wall_tick() : session.gpu->tick();
}

std::optional<double> take_sample(Instance& instance, TimingKind timing, const Configure& settings,
                                  double patience) {
  instance.reset();
  Gpu* const gpu = instance.gpu();
  if (gpu && settings.measure.cold_cache) gpu->flush_cache();
  if (gpu && timing != TimingKind::gated) gpu->read_clock();

  if (settings.profiled) nvtxRangePushA("cuassay");
  const auto run = [&] { instance.run(); };
  std::optional<double> seconds;
  switch (timing) {
  case TimingKind::gated: seconds = gpu->time_gated(run, patience); break;
  case TimingKind::ungated: seconds = gpu->time_ungated(run); break;
  case TimingKind::wall: seconds = time_by_wall(instance); break;
  }
  if (settings.profiled) nvtxRangePop();

  instance.after_sample();
  if (settings.measure.verify_every) instance.verify();
  return seconds;
}

std::optional<double> warm_up(Instance& instance, const Configure& settings) {
  const std::uint32_t runs = std::max(settings.measure.warmup, instance.is_gpu_timed() ? 1U : 0U);
  if (settings.profiled || runs == 0) return std::nullopt;
  const Rehearsal first = rehearse(instance);
  if (const std::optional<double> seconds = find_escape(instance, first.lingering)) {
    throw PointFailure(
        {Status::error, formatted("run: work escaped the given stream and went on for {:.0f} us "
                                  "after it; join every other stream to it with an event",
                                  *seconds * 1e6)},
        false);
  }
  for (std::uint32_t i = 1; i < runs; ++i) rehearse(instance);
  instance.verify();
  return first.cost;
}

} // namespace cuassay
