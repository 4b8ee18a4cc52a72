#pragma once

#include "worker/session.hpp"

#include <list>

namespace cuassay {

/// Ends a task.
struct PointFailure : std::exception {
  PointFailure(Record why, bool of_baseline) : record(std::move(why)), baseline(of_baseline) {}
  Record record;
  bool baseline;
};

/// One point, set up in the plugin, and the host table that serves it. Each call into the plugin
/// throws PointFailure unless it succeeds.
class Instance {
public:
  enum class Side : std::uint8_t { point, baseline };

  /// The task must outlive it.
  Instance(Session& session, const Task& task, Side side);
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance();

  void setup();
  void reset();
  void run();
  void after_sample();
  void verify();
  /// Fills in the record's metrics and work.
  void report(double time, Record& record);

  /// Null for a point without one.
  [[nodiscard]] Gpu* gpu() const { return uses_gpu_ ? &*session_.gpu : nullptr; }
  [[nodiscard]] bool is_gpu_timed() const { return uses_gpu_ && gpu_timed_ && !fell_back_; }
  void fall_back_to_wall_clock() { fell_back_ = true; }
  [[nodiscard]] bool fell_back() const { return fell_back_; }
  [[nodiscard]] double setup_time() const { return setup_time_; }
  [[nodiscard]] double verify_time() const { return verify_time_; }
  /// Takes what after_sample has recorded so far, by metric, and goes on from `earlier`.
  std::vector<Values> exchange_samples(std::vector<Values> earlier = {});

  [[noreturn]] void fail(Status status, std::string_view cause) const;

private:
  template <auto Method, class... Args>
  static cuassay_status serve(const cuassay_host* host, Args... arguments) noexcept;
  static Instance& owner(const cuassay_host* host) {
    return *static_cast<Instance*>(host->context);
  }

  void get_parameter(const char* name, cuassay_value* out);
  void require(Features features);
  void record_metric(const char* name, const cuassay_value* raw);
  void set_work(double bytes, double operations);
  void artifact_path(const char* name, const char** path);

  template <class Call>
  void call(Phase phase, const Call& into_plugin);
  void conclude(cuassay_status status);

  Session& session_;
  bool is_baseline_;
  const Values& point_;
  const std::string& artifact_folder_;
  cuassay_host host_;
  void* instance_ = nullptr;
  bool is_set_up_ = false;

  Phase phase_ = Phase::setup;
  std::string cause_;             // What the plugin explained in this call.
  std::optional<Record> refusal_; // The first of its calls that was refused.

  bool has_required_ = false, uses_gpu_ = false, gpu_timed_, fell_back_ = false;
  std::size_t samples_taken_ = 0;
  Values metrics_;
  std::vector<Values> sampled_metrics_;
  double bytes_ = 0, operations_ = 0, setup_time_ = 0, verify_time_ = 0;
  std::list<std::string> artifacts_; // The plugin holds pointers to these.
};

} // namespace cuassay
