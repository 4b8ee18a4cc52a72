#pragma once

#include "data.hpp"

#include <memory>

namespace copy_overlap {

struct Settings {
  std::size_t frame_size;
  std::size_t frames;
  std::size_t streams;
  std::size_t chunk_size; // 0 lets the pipeline choose.
  unsigned work;
  bool pinned;

  [[nodiscard]] std::size_t total() const { return cuassay::checked_product(frames, frame_size); }
};

/// The stages that a method runs.
struct Stages {
  bool upload = false;
  bool kernel = false;
  bool download = false;
};

/// The frames, end to end in host memory, and the device memory that they pass through.
/// Offsets named `host` count from the first frame, and those named `device` from the first slot.
class Frames {
public:
  Frames(const cuassay::Setup& setup, const Settings& settings, Stages stages,
         std::size_t device_bytes);

  [[nodiscard]] const Settings& settings() const { return settings_; }
  /// Where the last stage leaves its result.
  [[nodiscard]] Bytes output() const;
  /// Over the bus in both directions; for the kernel alone, its reads and writes.
  [[nodiscard]] std::size_t bytes_moved() const;

  void upload(std::size_t host, std::size_t device, std::size_t size, cudaStream_t stream) const;
  void transform(std::size_t device, std::size_t size, cudaStream_t stream) const;
  void download(std::size_t host, std::size_t device, std::size_t size, cudaStream_t stream) const;
  /// All three, in order.
  void process(std::size_t host, std::size_t device, std::size_t size, cudaStream_t stream) const;

  void poison(cudaStream_t stream) const;
  void verify(cuassay::Check& check) const;

private:
  struct Memory {
    template <class Buffer>
    explicit Memory(const std::shared_ptr<Buffer>& buffer)
        : owner(buffer), bytes(buffer->data(), buffer->size()) {}
    Memory() = default;

    std::shared_ptr<void> owner;
    Bytes bytes{nullptr, 0};
  };

  template <class Buffer>
  void allocate_host(const cuassay::Setup& setup);

  Settings settings_;
  Stages stages_;
  Pattern input_, output_;
  Memory device_input_, device_output_, host_input_, host_output_;
};

} // namespace copy_overlap
