#pragma once

#include <cuassay/abi.h>

#include <cstddef>
#include <cstdint>
#include <cuassay/description.hpp>
#include <cuassay/errors.hpp>
#include <cuassay/value.hpp>
#include <string>
#include <string_view>

struct CUstream_st; // cudaStream_t points to this, so no CUDA header is needed here.

namespace cuassay {

namespace detail {

/// The runner refused a call, and already knows why.
struct Refused : std::exception {
  explicit Refused(cuassay_status refusal) : status(refusal) {}
  cuassay_status status;
};

inline void accept(cuassay_status status) {
  if (status != CUASSAY_OK) throw Refused(status);
}

} // namespace detail

/// The point's values, already checked against the description.
class Parameters {
public:
  explicit Parameters(const cuassay_host& host) : host_(&host) {}

  [[nodiscard]] std::int64_t integer(const char* name) const {
    return get(name, CUASSAY_TYPE_INTEGER).integer;
  }
  /// For parameters declared with `count` or `bytes`.
  [[nodiscard]] std::size_t count(const char* name) const {
    return static_cast<std::size_t>(integer(name));
  }
  /// For parameters declared with `real` or `duration` (seconds).
  [[nodiscard]] double real(const char* name) const { return get(name, CUASSAY_TYPE_REAL).real; }
  [[nodiscard]] bool flag(const char* name) const {
    return get(name, CUASSAY_TYPE_BOOLEAN).integer != 0;
  }
  /// For parameters declared with `text` or `choice`.
  [[nodiscard]] std::string_view text(const char* name) const {
    return get(name, CUASSAY_TYPE_TEXT).text;
  }
  /// The chosen row of the table that was given to Description::choice.
  template <class Table>
  [[nodiscard]] const auto& choice(const char* name, const Table& table) const {
    const std::string_view chosen = text(name);
    for (const auto& row : table) {
      if (row.name == chosen) return row;
    }
    throw std::logic_error(cuassay::text("the table for ", name, " has no row ", chosen));
  }

protected:
  [[nodiscard]] const cuassay_host& host() const { return *host_; }

private:
  [[nodiscard]] cuassay_value get(const char* name, std::int32_t type) const {
    cuassay_value value{};
    detail::accept(host_->parameter(host_, name, &value));
    if (value.type != type) {
      throw std::logic_error(cuassay::text("parameter ", name, " is declared with another type"));
    }
    return value;
  }

  const cuassay_host* host_;
};

/// What every method is given. `reset`, `run` and `after_sample` get just this.
class Run : public Parameters {
public:
  using Parameters::Parameters;

  /// Equal seeds must give equal inputs.
  [[nodiscard]] std::uint64_t seed() const { return host().seed; }
  /// The runner's stream, as a cudaStream_t; null for a point without a GPU.
  [[nodiscard]] CUstream_st* stream() const {
    return static_cast<CUstream_st*>(host().stream(&host()));
  }
  /// Records a declared metric. From `after_sample`, the row holds the median over the samples.
  void metric(const char* name, const Value& value) const {
    const cuassay_value raw = value.view();
    detail::accept(host().record(&host(), name, &raw));
  }
  /// Adds a line to run.log.
  void log(const std::string& line) const { host().log(&host(), line.c_str()); }
};

/// What the constructor is given.
class Setup : public Run {
public:
  using Run::Run;

  /// Changes how this point is timed.
  void timing(Timing timing) const {
    host().set_timing(&host(), static_cast<std::int32_t>(timing));
  }
  /// Skips the point unless the feature is there and switched on.
  void require(Needs needs) const {
    detail::accept(host().require(&host(), static_cast<std::uint32_t>(needs)));
  }
};

/// What `report` is given.
class Report : public Run {
public:
  Report(const cuassay_host& host, double time) : Run(host), time_(time) {}

  /// The median time of one run, in seconds.
  [[nodiscard]] double time() const { return time_; }
  /// Bytes that one run reads and writes. The runner derives `bandwidth`.
  template <class Number>
  void bytes(Number bytes) {
    set_work(static_cast<double>(bytes), operations_);
  }
  /// Arithmetic operations of one run. The runner derives `flops`.
  template <class Number>
  void operations(Number operations) {
    set_work(bytes_, static_cast<double>(operations));
  }
  /// The path at which to write the file `name`, in this point's own folder.
  [[nodiscard]] std::string artifact(const std::string& name) const {
    const char* path = nullptr;
    detail::accept(host().artifact(&host(), name.c_str(), &path));
    return path;
  }

private:
  void set_work(double bytes, double operations) {
    bytes_ = bytes;
    operations_ = operations;
    detail::accept(host().set_work(&host(), bytes, operations));
  }

  double time_;
  double bytes_ = 0;
  double operations_ = 0;
};

} // namespace cuassay
