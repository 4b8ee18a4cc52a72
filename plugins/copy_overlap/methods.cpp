#include "methods.hpp"

#include "pipeline.hpp"

#include <algorithm>
#include <cuassay/cuda/side_stream.hpp>

namespace copy_overlap {

namespace {

/// What calls `step(offset, size)` for each frame.
template <class Step>
std::function<void()> each_frame(const Frames& frames, const Step& step) {
  return [settings = frames.settings(), step] {
    for (std::size_t frame = 0; frame < settings.frames; ++frame) {
      step(frame * settings.frame_size, settings.frame_size);
    }
  };
}

std::function<void()> upload_only(const Frames& frames, const cuassay::Setup& setup) {
  return each_frame(frames,
                    [&frames, stream = setup.stream()](std::size_t offset, std::size_t size) {
                      frames.upload(offset, offset, size, stream);
                    });
}

std::function<void()> download_only(const Frames& frames, const cuassay::Setup& setup) {
  return each_frame(frames,
                    [&frames, stream = setup.stream()](std::size_t offset, std::size_t size) {
                      frames.download(offset, offset, size, stream);
                    });
}

std::function<void()> kernel_only(const Frames& frames, const cuassay::Setup& setup) {
  return each_frame(frames,
                    [&frames, stream = setup.stream()](std::size_t offset, std::size_t size) {
                      frames.transform(offset, size, stream);
                    });
}

/// Both directions at once, with nothing that makes one wait for the other.
std::function<void()> duplex(const Frames& frames, const cuassay::Setup& setup) {
  cudaStream_t stream = setup.stream();
  const auto side = std::make_shared<cuassay::SideStream>();
  const auto both = each_frame(frames, [&frames, stream, side](std::size_t at, std::size_t size) {
    frames.upload(at, at, size, stream);
    frames.download(at, at, size, *side);
  });
  return [both, stream, side] {
    side->follow(stream);
    both();
    side->join(stream);
  };
}

std::function<void()> serial(const Frames& frames, const cuassay::Setup& setup) {
  return each_frame(frames,
                    [&frames, stream = setup.stream()](std::size_t offset, std::size_t size) {
                      frames.process(offset, 0, size, stream);
                    });
}

std::size_t slot_count(const Settings& settings) {
  return std::min(settings.streams, settings.frames);
}

/// Frames take turns in slots, each with its own stream. The host polls a slot's event before
/// reusing it, as a program that refills the slot's buffers must.
std::function<void()> round_robin(const Frames& frames, const cuassay::Setup& setup) {
  const std::size_t slots = slot_count(frames.settings());
  return [&frames, stream = setup.stream(), slots, side = cuassay::side_streams(slots),
          freed = std::make_shared<std::vector<cuassay::Event>>(slots)] {
    const std::size_t size = frames.settings().frame_size;
    for (std::size_t frame = 0; frame < frames.settings().frames; ++frame) {
      const std::size_t slot = frame % slots;
      if (frame < slots) (*side)[slot].follow(stream);
      while (!(*freed)[slot].done()) {}
      frames.process(frame * size, slot * size, size, (*side)[slot]);
      (*freed)[slot].record((*side)[slot]);
    }
    for (const cuassay::Event& event : *freed) event.hold(stream);
  };
}

std::size_t all_frames(const Settings& settings) { return settings.total(); }
std::size_t one_frame(const Settings& settings) { return settings.frame_size; }
std::size_t frame_a_slot(const Settings& settings) {
  return cuassay::checked_product(slot_count(settings), settings.frame_size);
}

constexpr Stages all_stages{.upload = true, .kernel = true, .download = true};

} // namespace

const std::array<Method, 7> methods{{
    {"upload", {.upload = true}, all_frames, upload_only},
    {"download", {.download = true}, all_frames, download_only},
    {"duplex", {.upload = true, .download = true}, all_frames, duplex},
    {"kernel", {.kernel = true}, all_frames, kernel_only},
    {"serial", all_stages, one_frame, serial},
    {"streams", all_stages, frame_a_slot, round_robin},
    {"pipeline", all_stages, pipeline_device_bytes, pipeline},
}};

} // namespace copy_overlap
