#pragma once

#include "frames.hpp"
#include "methods.hpp"

#include <cuassay/cuda.hpp>
#include <functional>

namespace copy_overlap {

/// Uploads, transforms and downloads frames, with the stages alone, in turn or overlapped.
class CopyOverlap {
public:
  static void describe(cuassay::Description& d);
  explicit CopyOverlap(cuassay::Setup& setup);
  void reset(cuassay::Run& run);
  void run(cuassay::Run& run);
  void verify(cuassay::Check& check);
  void report(cuassay::Report& report);

protected:
  [[nodiscard]] Bytes output() const { return frames_.output(); }

private:
  CopyOverlap(cuassay::Setup& setup, const Method& method, const Settings& settings);

  Frames frames_;
  std::function<void()> run_;
};

} // namespace copy_overlap
