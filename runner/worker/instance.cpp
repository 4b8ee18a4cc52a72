#include "worker/instance.hpp"

#include "model/format.hpp"
#include "stats/estimate.hpp"
#include "system/clock.hpp"
#include "worker/abi_value.hpp"

#include <cmath>
#include <cstdio>
#include <utility>

namespace cuassay {

namespace {

constexpr std::size_t longest_cause = 2000;
constexpr Features known_features = gpu_feature | managed_memory_feature;

SampledMetric summary_of(std::size_t index, const Values& values) {
  std::vector<double> numbers;
  numbers.reserve(values.size());
  for (const Value& value : values) numbers.push_back(as_number(value).value_or(0));
  SampledMetric summary{static_cast<std::uint32_t>(index)};
  if (const auto bounds = bounds_of_median(numbers)) {
    summary.low = bounds->low;
    summary.high = bounds->high;
  }
  return summary;
}

} // namespace

/// Runs a host function for the plugin. No exception may unwind through the plugin's frames.
template <auto Method, class... Args>
cuassay_status Instance::serve(const cuassay_host* host, Args... arguments) noexcept {
  Instance& self = owner(host);
  try {
    (self.*Method)(arguments...);
    return CUASSAY_OK;
  } catch (const PointFailure& failure) {
    if (!self.refusal_) self.refusal_ = failure.record;
  } catch (const std::exception& error) {
    if (!self.refusal_) {
      self.refusal_ = {Status::error, formatted("{}: {}", name_of(self.phase_), error.what())};
    }
  }
  return self.refusal_->status == Status::skipped ? CUASSAY_SKIP : CUASSAY_ERROR;
}

Instance::Instance(Session& session, const Task& task, Side side)
    : session_(session), is_baseline_(side == Side::baseline),
      point_(is_baseline_ ? task.baseline.value() : task.point),
      artifact_folder_(is_baseline_ ? task.baseline_folder : task.artifact_folder),
      gpu_timed_(session.plugin.description.gpu_timed),
      metrics_(session.plugin.description.metrics.size()), sampled_metrics_(metrics_.size()) {
  using Host = const cuassay_host*;
  host_ = {
      .size = sizeof host_,
      .context = this,
      .seed = session.settings.seed,
      .parameter = serve<&Instance::get_parameter>,
      .require = serve<&Instance::require>,
      .set_timing =
          [](Host host, std::int32_t timing) {
            if (!owner(host).is_set_up_) owner(host).gpu_timed_ = timing == CUASSAY_TIMING_GPU;
          },
      .device = [](Host host) { return owner(host).gpu() ? owner(host).gpu()->ordinal() : -1; },
      .stream = [](Host host) -> void* {
        return owner(host).gpu() ? owner(host).gpu()->stream() : nullptr;
      },
      .record = serve<&Instance::record_metric>,
      .set_work = serve<&Instance::set_work>,
      .artifact = serve<&Instance::artifact_path>,
      .log = [](Host /*host*/, const char* text) { std::puts(text ? text : ""); },
      .explain =
          [](Host host, const char* cause) {
            owner(host).cause_ = text_or_empty(cause).substr(0, longest_cause);
          },
  };
}

Instance::~Instance() {
  if (!is_set_up_) return;
  session_.channel.heartbeat().enter(Phase::destroy);
  session_.plugin.table.destroy(instance_);
}

void Instance::fail(Status status, std::string_view cause) const {
  const bool is_clear_alone = status == Status::skipped || status == Status::wrong;
  throw PointFailure(
      {status, is_clear_alone ? std::string(cause) : formatted("{}: {}", name_of(phase_), cause)},
      is_baseline_);
}

void Instance::conclude(cuassay_status status) {
  if (refusal_) throw PointFailure(*refusal_, is_baseline_);
  if (status == CUASSAY_OK) return;
  const std::string cause = cause_.empty() ? "the plugin gave no cause" : cause_;
  if (status == CUASSAY_WRONG) fail(Status::wrong, cause);
  if (status != CUASSAY_SKIP) fail(Status::error, cause);
  // A later skip could hide a failure that depends on the sample.
  const bool may_skip = samples_taken_ == 0 || (samples_taken_ == 1 && phase_ == Phase::verify);
  if (may_skip) fail(Status::skipped, cause);
  fail(Status::error, "skipped after the first sample: " + cause);
}

template <class Call>
void Instance::call(Phase phase, const Call& into_plugin) {
  phase_ = phase;
  cause_.clear();
  session_.channel.heartbeat().enter(phase);
  const cuassay_status status = into_plugin(session_.plugin.table);
  // Enough to name the phase in most cases, at no cost to later samples.
  if (phase != Phase::run && (samples_taken_ == 0 || phase >= Phase::verify)) {
    session_.channel.check_descriptors();
  }
  conclude(status);
}

void Instance::setup() {
  const Stopwatch watch;
  call(Phase::setup, [&](const cuassay_plugin& table) {
    const cuassay_status status = table.setup(&host_, &instance_);
    is_set_up_ = status == CUASSAY_OK;
    return status;
  });
  if (!has_required_) require(session_.plugin.description.needs);
  if (uses_gpu_) Gpu::synchronize();
  setup_time_ += watch.seconds();
}

void Instance::reset() {
  if (!session_.plugin.table.reset) return;
  call(Phase::reset, [&](const cuassay_plugin& table) { return table.reset(&host_, instance_); });
}

void Instance::run() {
  call(Phase::run, [&](const cuassay_plugin& table) { return table.run(&host_, instance_); });
}

void Instance::after_sample() {
  if (samples_taken_ == 0) session_.channel.check_descriptors(); // For run, which is timed.
  if (session_.plugin.table.after_sample) {
    call(Phase::after_sample,
         [&](const cuassay_plugin& table) { return table.after_sample(&host_, instance_); });
  }
  ++samples_taken_;
}

void Instance::verify() {
  const Stopwatch watch;
  call(Phase::verify, [&](const cuassay_plugin& table) { return table.verify(&host_, instance_); });
  if (uses_gpu_) Gpu::synchronize();
  verify_time_ += watch.seconds();
}

void Instance::report(double time, Record& record) {
  call(Phase::report,
       [&](const cuassay_plugin& table) { return table.report(&host_, instance_, time); });
  record.metrics = metrics_;
  for (std::size_t i = 0; i < metrics_.size(); ++i) {
    if (sampled_metrics_[i].empty()) continue;
    record.metrics[i] = median(sampled_metrics_[i]);
    if (!is_numeric(type_of(record.metrics[i]))) continue;
    record.sampled_metrics.push_back(summary_of(i, sampled_metrics_[i]));
  }
  record.bytes = bytes_;
  record.operations = operations_;
  record.has_artifacts = !artifacts_.empty();
}

std::vector<Values> Instance::exchange_samples(std::vector<Values> earlier) {
  earlier.resize(metrics_.size());
  return std::exchange(sampled_metrics_, std::move(earlier));
}

void Instance::get_parameter(const char* name, cuassay_value* out) {
  const auto index = index_named(session_.plugin.description.parameters, text_or_empty(name));
  if (!index) fail(Status::error, formatted("parameter '{}' is not declared", text_or_empty(name)));
  *out = to_abi(point_.at(*index));
}

void Instance::require(Features features) {
  const Configure& settings = session_.settings;
  has_required_ = true;
  if (features == 0) return;
  if ((features & ~known_features) != 0) fail(Status::skipped, "needs a newer cuassay");
  if ((features & settings.without & managed_memory_feature) != 0) {
    fail(Status::skipped, "managed memory is switched off");
  }
  const bool switched_off = (settings.without & gpu_feature) != 0;
  if (switched_off || !settings.ordinal) {
    const std::string why = switched_off ? "it is switched off" : settings.no_gpu_reason;
    throw PointFailure({Status::skipped, "needs a GPU: " + why, true}, is_baseline_);
  }
  if (!session_.gpu) {
    const Stopwatch starting;
    session_.gpu.emplace(*settings.ordinal, settings.profiled, session_.channel.heartbeat());
    session_.channel.heartbeat().enter(phase_);
    setup_time_ -= starting.seconds(); // The worker's cost, not this point's.
  }
  uses_gpu_ = true;
}

void Instance::record_metric(const char* name, const cuassay_value* raw) {
  const std::vector<Metric>& declared = session_.plugin.description.metrics;
  try {
    const auto index = index_named(declared, text_or_empty(name));
    if (!index) throw std::runtime_error("it is not declared");
    Value value = from_abi(*raw, declared[*index].type);
    if (phase_ == Phase::after_sample && !is_absent(value) && type_of(value) != Type::text) {
      sampled_metrics_[*index].push_back(std::move(value));
    } else {
      metrics_[*index] = std::move(value);
    }
  } catch (const std::runtime_error& error) {
    fail(Status::error, formatted("metric '{}': {}", text_or_empty(name), error.what()));
  }
}

void Instance::set_work(double bytes, double operations) {
  if (!std::isfinite(bytes + operations) || bytes < 0 || operations < 0) {
    fail(Status::error, formatted("it reported {} bytes and {} operations", bytes, operations));
  }
  bytes_ = bytes;
  operations_ = operations;
}

void Instance::artifact_path(const char* name, const char** path) {
  const std::string file = text_or_empty(name);
  if (file.empty() || file == "." || file == ".." || file.contains('/')) {
    fail(Status::error, formatted("artifact '{}' is not a plain file name", file));
  }
  fs::create_directories(artifact_folder_);
  *path = artifacts_.emplace_back(fs::path(artifact_folder_) / file).c_str();
}

} // namespace cuassay
