#pragma once

#include "kernels.hpp"

#include <cuassay/check.hpp>
#include <string>
#include <vector>

namespace concurrent_kernels {

/// When each kernel of the last run started and ended, and what it computed.
class Timeline {
public:
  explicit Timeline(const Workload& workload)
      : shape_(workload.shape()), records_(workload.records().to_host()) {}

  /// Every kernel ran for its time, after all that it depends on, and the sums are right.
  void verify(cuassay::Check& check) const;
  /// The most timed kernels that were running at one instant.
  [[nodiscard]] int peak_concurrency() const;
  [[nodiscard]] std::string csv() const;
  /// In the Trace Event format, which Perfetto opens.
  [[nodiscard]] std::string trace() const;

private:
  struct Span {
    std::size_t track;
    std::string track_name, label;
    double start, end; // Nanoseconds from the first start.
    unsigned sm;
  };

  void verify_order(cuassay::Check& check, std::size_t before, std::size_t after) const;
  void verify_layer(cuassay::Check& check, std::size_t layer) const;
  [[nodiscard]] std::string label(std::size_t index) const;
  [[nodiscard]] std::vector<Span> spans() const;

  Shape shape_;
  std::vector<Record> records_;
};

} // namespace concurrent_kernels
