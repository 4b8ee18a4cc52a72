#pragma once

#include "model/device.hpp"

namespace cuassay {

/// What only NVML knows. It comes with the driver, so it is loaded at run time and needs no header;
/// without it, nothing is added. It is only ever asked to read.
class Nvml {
public:
  Nvml();

  [[nodiscard]] std::string driver() const;
  void complete(Device& device) const;

private:
  /// NVML's status, or -1 without the function.
  template <class... Args>
  int call(const char* name, Args... arguments) const;

  void* library_;
};

} // namespace cuassay
