#include "copy_overlap.hpp"

namespace copy_overlap {

namespace {

Settings read_settings(const cuassay::Parameters& parameters) {
  return {.frame_size = parameters.count("frame_size"),
          .frames = parameters.count("frames"),
          .streams = parameters.count("streams"),
          .chunk_size = parameters.count("chunk_size"),
          .work = static_cast<unsigned>(parameters.count("work")),
          .pinned = parameters.text("host_memory") == "pinned"};
}

/// A stage alone is timed on the GPU, unless enqueueing it would block. Methods that run all three
/// are timed as their user would see them, with the host's share.
cuassay::Timing timing_of(Stages stages, const Settings& settings) {
  constexpr std::size_t frames_that_fit_a_queue = 256;
  const bool copies = stages.upload || stages.download;
  const bool blocks = (copies && !settings.pinned) || settings.frames > frames_that_fit_a_queue;
  return blocks || (copies && stages.kernel) ? cuassay::Timing::wall : cuassay::Timing::gpu;
}

} // namespace

void CopyOverlap::describe(cuassay::Description& d) {
  d.summary("Upload, transform and download frames: each stage alone, in turn and overlapped");
  d.choice("method", "A stage alone, or a way to run all three", methods).default_value("pipeline");
  d.bytes("frame_size", "Size of a frame").default_value(16 << 20).min(1);
  d.count("frames", "Frames in one run").default_value(10).min(1);
  d.count("streams", "Frames in flight, for the method streams").default_value(4).min(1).max(1024);
  d.count("work", "Rounds of arithmetic on each byte").default_value(5).min(1).max(1'000'000);
  d.bytes("chunk_size", "What pipeline copies at a time; 0 lets it choose").default_value(0);
  d.choice("host_memory", "Where the frames live", {"pinned", "pageable"}).default_value("pinned");
  d.metric("copy_engines", "Copies that the device can run beside a kernel").integer();
}

CopyOverlap::CopyOverlap(cuassay::Setup& setup)
    : CopyOverlap(setup, setup.choice("method", methods), read_settings(setup)) {}

CopyOverlap::CopyOverlap(cuassay::Setup& setup, const Method& method, const Settings& settings)
    : frames_(setup, settings, method.stages, method.device_bytes(settings)),
      run_(method.prepare(frames_, setup)) {
  setup.timing(timing_of(method.stages, settings));
}

void CopyOverlap::reset(cuassay::Run& run) { frames_.poison(run.stream()); }

void CopyOverlap::run(cuassay::Run& /*run*/) { run_(); }

void CopyOverlap::verify(cuassay::Check& check) { frames_.verify(check); }

void CopyOverlap::report(cuassay::Report& report) {
  report.bytes(frames_.bytes_moved());
  report.metric("copy_engines", cuassay::device_attribute(cudaDevAttrAsyncEngineCount));
}

} // namespace copy_overlap
