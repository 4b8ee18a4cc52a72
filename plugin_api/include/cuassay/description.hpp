#pragma once

#include <cuassay/abi.h>

#include <cstdint>
#include <cuassay/value.hpp>
#include <deque>
#include <string>
#include <utility>
#include <vector>

namespace cuassay {

/// Each includes the one before it.
enum class Needs : std::uint8_t {
  nothing = 0,
  gpu = CUASSAY_FEATURE_GPU,
  managed_memory = CUASSAY_FEATURE_GPU | CUASSAY_FEATURE_MANAGED_MEMORY,
};

enum class Timing : std::uint8_t {
  wall = CUASSAY_TIMING_WALL, ///< By the host's clock, until the device is idle. `run` may block.
  gpu = CUASSAY_TIMING_GPU,   ///< By events. `run` only enqueues on the given stream.
};

/// A declared parameter. Without a default, every scenario must give it.
class Parameter {
public:
  Parameter(std::string name, std::string help, std::int32_t type,
            std::vector<std::string> choices = {})
      : name_(std::move(name)), help_(std::move(help)), type_(type), choices_(std::move(choices)) {}

  Parameter& default_value(Value value) { return set(default_, std::move(value)); }
  Parameter& min(Value value) { return set(min_, std::move(value)); }
  Parameter& max(Value value) { return set(max_, std::move(value)); }
  /// "B", "s", "B/s", "FLOP/s", "Hz", "ratio", or a label of your own; not "ms" or "GB/s".
  Parameter& unit(std::string unit) { return set(unit_, std::move(unit)); }

  void declare(const cuassay_describer& describer) const {
    std::vector<const char*> choices(choices_.size() + 1);
    for (std::size_t i = 0; i < choices_.size(); ++i) choices[i] = choices_[i].c_str();
    const cuassay_parameter raw{sizeof raw,      name_.c_str(), help_.c_str(), unit_.c_str(), type_,
                                default_.view(), min_.view(),   max_.view(),   choices.data()};
    describer.parameter(&describer, &raw);
  }

private:
  template <class T>
  Parameter& set(T& field, T value) {
    field = std::move(value);
    return *this;
  }

  std::string name_, help_, unit_;
  std::int32_t type_;
  std::vector<std::string> choices_;
  Value default_, min_, max_;
};

/// A declared metric: a real number unless said otherwise.
class Metric {
public:
  Metric(std::string name, std::string help) : name_(std::move(name)), help_(std::move(help)) {}

  Metric& unit(std::string unit) {
    unit_ = std::move(unit);
    return *this;
  }
  Metric& integer() { return set(type_, CUASSAY_TYPE_INTEGER); }
  Metric& boolean() { return set(type_, CUASSAY_TYPE_BOOLEAN); }
  Metric& text() { return set(type_, CUASSAY_TYPE_TEXT); }
  Metric& lower_is_better() { return set(better_, CUASSAY_BETTER_LOWER); }
  Metric& higher_is_better() { return set(better_, CUASSAY_BETTER_HIGHER); }
  /// A part of `time`, in seconds. Reports stack these in declared order.
  Metric& phase() {
    if (unit_.empty()) unit_ = "s";
    return set(is_phase_, 1).lower_is_better();
  }

  void declare(const cuassay_describer& describer) const {
    const cuassay_metric raw{sizeof raw, name_.c_str(), help_.c_str(), unit_.c_str(),
                             type_,      better_,       is_phase_};
    describer.metric(&describer, &raw);
  }

private:
  Metric& set(std::int32_t& field, std::int32_t value) {
    field = value;
    return *this;
  }

  std::string name_, help_, unit_;
  std::int32_t type_ = CUASSAY_TYPE_REAL;
  std::int32_t better_ = CUASSAY_BETTER_NEITHER;
  std::int32_t is_phase_ = 0;
};

/// What `describe` fills in. Validation, help, the schema, CSV headers and charts derive from it.
class Description {
public:
  Description(Needs needs, Timing timing) : needs_(needs), timing_(timing) {}

  void summary(std::string text) { summary_ = std::move(text); }

  Parameter& integer(const char* name, const char* help) {
    return parameters_.emplace_back(name, help, CUASSAY_TYPE_INTEGER);
  }
  Parameter& count(const char* name, const char* help) { return integer(name, help).min(0); }
  Parameter& bytes(const char* name, const char* help) { return count(name, help).unit("B"); }
  Parameter& real(const char* name, const char* help) {
    return parameters_.emplace_back(name, help, CUASSAY_TYPE_REAL);
  }
  Parameter& duration(const char* name, const char* help) {
    return real(name, help).unit("s").min(0);
  }
  Parameter& flag(const char* name, const char* help) {
    return parameters_.emplace_back(name, help, CUASSAY_TYPE_BOOLEAN).default_value(false);
  }
  Parameter& text(const char* name, const char* help) { return choice(name, help, {}); }
  Parameter& choice(const char* name, const char* help, std::vector<std::string> choices) {
    return parameters_.emplace_back(name, help, CUASSAY_TYPE_TEXT, std::move(choices));
  }
  /// The choices are the `name` of each row of `table`; Parameters::choice gives the row back.
  template <class Table>
  Parameter& choice(const char* name, const char* help, const Table& table) {
    std::vector<std::string> names;
    names.reserve(std::size(table));
    for (const auto& row : table) names.emplace_back(row.name);
    return choice(name, help, std::move(names));
  }

  Metric& metric(const char* name, const char* help) { return metrics_.emplace_back(name, help); }

  /// An artifact for reports to draw: CSV with track, label, start and end (in seconds).
  void timeline(std::string artifact) { timeline_ = std::move(artifact); }

  /// What most points need: a GPU under <cuassay/cuda.hpp>, otherwise nothing. A plugin whose
  /// points differ also defines `static Needs needs(const Parameters&)`.
  void needs(Needs needs) { needs_ = needs; }
  [[nodiscard]] Needs needs() const { return needs_; }
  /// Timing::gpu under <cuassay/cuda.hpp> unless changed here or, for one point, in Setup.
  void timing(Timing timing) { timing_ = timing; }

  void declare(const cuassay_describer& describer) const {
    describer.summary(&describer, summary_.c_str());
    describer.needs(&describer, static_cast<std::uint32_t>(needs_),
                    static_cast<std::int32_t>(timing_));
    for (const Parameter& parameter : parameters_) parameter.declare(describer);
    for (const Metric& metric : metrics_) metric.declare(describer);
    if (!timeline_.empty()) describer.timeline(&describer, timeline_.c_str());
  }

private:
  Needs needs_;
  Timing timing_;
  std::string summary_, timeline_;
  std::deque<Parameter> parameters_; // A deque keeps returned references valid.
  std::deque<Metric> metrics_;
};

} // namespace cuassay
