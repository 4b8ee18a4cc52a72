#pragma once

#include "frames.hpp"

#include <cstddef>
#include <string>
#include <vector>

namespace copy_overlap {

enum class Shape {
  even,
  /// Small at both ends, where the kernel or one direction idles.
  tapered,
  /// For a link on which the download is the slower direction, as it also carries the upload's
  /// requests. It starts early, and takes larger chunks as the upload draws ahead.
  growing,
};

/// A way to cut up the bytes, and the ring of slots in device memory that the chunks pass through.
class Ring {
public:
  Ring(std::size_t total, std::size_t largest, Shape shape);

  /// The size of the chunk that starts at `offset` on the host.
  [[nodiscard]] std::size_t size_at(std::size_t offset) const;
  /// Where the chunk of this index, which starts at `offset` on the host, lies on the device.
  [[nodiscard]] std::size_t place(std::size_t index, std::size_t offset) const {
    return slots_ == chunks_ ? offset : index % slots_ * largest_;
  }

  [[nodiscard]] std::size_t chunks() const { return chunks_; }
  [[nodiscard]] std::size_t slots() const { return slots_; }
  [[nodiscard]] std::size_t device_bytes() const {
    return slots_ == chunks_ ? total_ : slots_ * largest_;
  }
  [[nodiscard]] std::string name() const;

private:
  std::size_t total_, largest_;
  Shape shape_;
  std::size_t chunks_ = 0, slots_ = 0;
};

/// The cuts that may be the fastest, each once.
std::vector<Ring> rings_to_try(const Settings& settings);

} // namespace copy_overlap
