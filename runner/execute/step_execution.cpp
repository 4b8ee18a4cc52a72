#include "execute/step_execution.hpp"

#include "evaluate/labels.hpp"
#include "execute/dispatcher.hpp"
#include "execute/live_csv.hpp"
#include "execute/log.hpp"
#include "execute/progress.hpp"
#include "journal/profiler_failures.hpp"
#include "journal/run_folder.hpp"
#include "model/format.hpp"
#include "model/remarks.hpp"
#include "system/gpu_lock.hpp"
#include "system/interrupt.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <ranges>
#include <thread>
#include <tuple>

namespace cuassay {

namespace {

class StepExecution {
public:
  StepExecution(Execution& execution, std::size_t position)
      : execution_(execution), run_(execution.run), step_(run_.scenario.steps[position]),
        place_(formatted("{}/{}", position + 1, run_.scenario.steps.size())),
        folder_(fs::absolute(run_.folder)) {}

  void run() {
    execution_.ledger.refresh();
    for (LaneResults& lane : execution_.lanes) plans_.push_back(lane.plan(step_));
    for (repeat_ = 0; repeat_ < step_.measure.repeats; ++repeat_) {
      const std::size_t count = assign_turns(execution_.assignment.retry);
      if (count == 0) continue;
      if (!progress_) {
        open_csv(execution_.assignment.retry);
        progress_.emplace(step_, place_);
      }
      progress_->expect(count * (step_.measure.repeats - repeat_));
      take_turns();
      if (step_.has_baseline && has_earlier_passes_) pair_with_cured_baselines();
      if (!is_last_repeat()) execution_.ledger.refresh();
    }
  }

private:
  [[nodiscard]] bool is_last_repeat() const { return repeat_ + 1 == step_.measure.repeats; }

  void take_turns() {
    if (in_lockstep()) return run_together();
    for (std::size_t lane = 0; lane < plans_.size(); ++lane) run_lane(lane, nullptr);
  }

  /// A baseline that passes at a retry voids the records that were taken without it.
  void pair_with_cured_baselines() {
    execution_.ledger.refresh();
    const std::size_t count = assign_turns(false);
    if (count == 0) return;
    open_csv(execution_.assignment.retry && !is_last_repeat()); // This drops their rows.
    progress_->add_to_total(count);
    take_turns();
  }

  [[nodiscard]] bool in_lockstep() const {
    return step_.measure.devices_together && plans_.size() > 1;
  }

  /// Returns how many points are to be measured.
  std::size_t assign_turns(bool retry) {
    std::size_t count = 0;
    turns_.assign(plans_.size(), {});
    has_earlier_passes_ = false;
    for (std::size_t lane = 0; lane < plans_.size(); ++lane) {
      if (!plans_[lane]) continue;
      turns_[lane] = execution_.lanes[lane].turns(step_, *plans_[lane], execution_.assignment.share,
                                                  repeat_, retry);
      count += std::ranges::count(turns_[lane], Duty::measure, &Turn::duty);
      has_earlier_passes_ |= std::ranges::contains(turns_[lane], Duty::accompany, &Turn::duty);
      if (!in_lockstep()) drop_idle_rounds({&turns_[lane], 1});
    }
    if (in_lockstep()) drop_idle_rounds(turns_);
    return count;
  }

  void open_csv(bool retry) {
    // Several processes cannot share one file; theirs is written when all are done.
    if (execution_.assignment.share.count == 1 && run_.manifest.sites.size() == 1) {
      csv_.emplace(folder_, step_, execution_.lanes, retry);
    }
  }

  void say_waiting(const Device& device) {
    const std::scoped_lock lock(mutex_);
    progress_->say(formatted("Waiting: another cuassay run is measuring on GPU {} ({})",
                             device.index, device.name));
  }

  /// Workers take their GPUs in any order and then wait for each other, so two runs could each
  /// hold a GPU that the other needs. They first take turns here, all in the same order.
  std::vector<Descriptor> reserve_gpus() {
    std::map<std::string, const Device*> by_uuid;
    for (const JournalWriter& journal : execution_.journals) {
      by_uuid[journal.origin().device->uuid] = &*journal.origin().device;
    }
    std::vector<Descriptor> locks;
    locks.reserve(by_uuid.size());
    for (const auto& gpu : by_uuid) {
      locks.push_back(lock_gpu(gpu.first + "-together", [&] { say_waiting(*gpu.second); }));
    }
    return locks;
  }

  void run_together() {
    execution_.succession.await_retired();
    const std::vector<Descriptor> reserved = reserve_gpus();
    Lockstep lockstep(std::ssize(turns_),
                      std::ranges::max(turns_ | std::views::transform(std::ranges::size)));
    std::exception_ptr first_error;
    const auto work = [&](std::size_t lane) {
      try {
        run_lane(lane, &lockstep);
      } catch (...) {
        const std::scoped_lock lock(mutex_);
        if (!first_error) first_error = std::current_exception();
        interrupt();
      }
      lockstep.meetings.arrive_and_drop();
    };
    {
      std::vector<std::jthread> threads;
      threads.reserve(plans_.size());
      for (std::size_t lane = 0; lane < plans_.size(); ++lane) threads.emplace_back(work, lane);
    }
    if (first_error) std::rethrow_exception(first_error);
  }

  /// An `artifacts` value is relative, so that a run's folder can move. A plugin needs it whole.
  Values for_worker(Values point) const {
    for (const std::size_t index : step_.derived) {
      auto* const text = std::get_if<std::string>(&point[index]);
      if (text) *text = with_whole_artifact_paths(*text, folder_);
    }
    return point;
  }

  [[nodiscard]] std::string artifacts_of(std::size_t lane, const Values& point) const {
    return folder_.string() + '/' +
           artifact_folder(step_.id, point_id(step_.plugin, point),
                           execution_.journals[lane].origin().lane);
  }

  bool has_passed(std::size_t lane, std::size_t point, const std::vector<bool>& now_ok) {
    const std::scoped_lock lock(mutex_);
    return now_ok[point] || execution_.lanes[lane].recorded(step_, plans_[lane]->point(point),
                                                            repeat_) == Status::ok;
  }

  Task make_task(std::size_t lane, std::size_t point, const std::vector<bool>& now_ok) {
    const Values values = plans_[lane]->point(point);
    Task task{for_worker(values), std::nullopt, artifacts_of(lane, values)};
    const auto baseline = plans_[lane]->partner_of(point);
    if (baseline && has_passed(lane, *baseline, now_ok)) {
      task.baseline = for_worker(plans_[lane]->point(*baseline));
    }
    return task;
  }

  void keep(std::size_t lane, std::size_t point, Record record, bool pair_failed) {
    const std::scoped_lock lock(mutex_);
    const bool may_be_spoilt = record.has_artifacts || is_failure(record.status) || pair_failed;
    std::error_code cause;
    if (may_be_spoilt)
      cause = execution_.disk.check(artifacts_of(lane, plans_[lane]->point(point)));
    if (cause) {
      keep_on_full_disk(lane, point, std::move(record), cause);
    } else {
      write(lane, point, std::move(record));
    }
    execution_.disk.stop_if_full();
  }

  /// A crash or a timeout is kept, or a runaway or a core file would fill the disk again on every
  /// resume. Any other record is left for `resume`.
  void keep_on_full_disk(std::size_t lane, std::size_t point, Record record,
                         std::error_code cause) {
    const bool is_kept = lost_its_worker(record.status);
    const std::string label = point_label(step_, plans_[lane]->point(point));
    const std::string ending = joined_remarks({name_of(record.status), record.reason});
    progress_->say(formatted("Less than {} MiB could be written when {}{}{} ended ({}). {}",
                             DiskGuard::least_mebibytes, step_.id, label.empty() ? "" : " ", label,
                             ending,
                             is_kept ? "If the disk was the cause, resume with --retry."
                                     : "That point is not recorded."));
    if (!is_kept) return;
    record.reason =
        joined_remarks({record.reason, "by then the disk was full: " + cause.message()});
    write(lane, point, std::move(record));
  }

  void write(std::size_t lane, std::size_t point, Record record) {
    Entry entry{step_.id, point_id(step_.plugin, plans_[lane]->point(point)), repeat_,
                std::move(record)};
    execution_.journals[lane].append(entry);
    const Status status = entry.record.status;
    if (is_failure(status)) {
      log(formatted("{} {}: {}: {}", step_.id, to_text(entry.point), name_of(status),
                    entry.record.reason));
    }
    if (status == Status::ok && !is_last_repeat()) {
      return progress_->advance(nullptr);
    }
    const Row row = execution_.lanes[lane].fresh_row(
        step_, *plans_[lane], point, repeat_,
        {std::move(entry.record), &execution_.journals[lane].origin()});
    if (csv_) csv_->append(row);
    progress_->advance(&row);
  }

  void keep_failure(std::size_t lane, const std::string& cause) {
    const std::scoped_lock lock(mutex_);
    std::ignore = execution_.disk.check(); // If it is full, this makes room.
    record_profiler_failure(folder_, step_.id, execution_.journals[lane].origin().lane, cause);
    progress_->say(formatted("error: {}: {}", step_.id, cause));
  }

  void run_lane(std::size_t lane, Lockstep* lockstep) {
    if (turns_[lane].empty()) return;
    const std::optional<Device>& device = execution_.journals[lane].origin().device;
    const Command& profiler = run_.manifest.profiler;
    std::vector<bool> now_ok(plans_[lane]->size());
    const Batch batch{
        .plugin = plugin_file(run_.manifest, step_.plugin_reference),
        .settings = {step_.measure, run_.scenario.seed,
                     device ? std::optional(device->ordinal) : std::nullopt,
                     execution_.probe.machine().no_gpu_reason, execution_.without,
                     !profiler.empty(), lockstep != nullptr, run_.manifest.working_directory},
        .profiler = profiler,
        .disk = execution_.disk,
        .has_baselines = step_.has_baseline,
        .try_every_point = execution_.assignment.retry,
        .lockstep = lockstep,
        .make_task = [&](std::size_t point) { return make_task(lane, point, now_ok); },
        .on_record =
            [&](std::size_t point, Record record, bool pair_failed) {
              now_ok[point] = record.status == Status::ok;
              const auto baseline = plans_[lane]->partner_of(point);
              record.lacked_baseline = baseline && !has_passed(lane, *baseline, now_ok);
              keep(lane, point, std::move(record), pair_failed);
            },
        .on_waiting = [&] { say_waiting(*device); },
        .on_profiler_failure = [&](const std::string& cause) { keep_failure(lane, cause); },
    };
    const bool can_reuse = profiler.empty() && !lockstep;
    Succession own; // Lanes that run together do so on threads of their own.
    Dispatcher dispatcher(batch, lockstep ? own : execution_.succession,
                          can_reuse ? execution_.probe.take_worker() : nullptr);
    dispatcher.run(turns_[lane]);
  }

  Execution& execution_;
  const StoredRun& run_;
  const Step& step_;
  std::string place_;
  fs::path folder_;
  std::uint32_t repeat_ = 0;
  std::vector<std::optional<StepPlan>> plans_; // These two by lane.
  std::vector<Turns> turns_;
  bool has_earlier_passes_ = false; // A point was `ok` in this repeat before its turns began.

  std::mutex mutex_; // For the journals, the ledger's file, the CSV and the progress.
  std::optional<LiveCsv> csv_;
  std::optional<StepProgress> progress_;
};

} // namespace

void execute_step(Execution& execution, std::size_t position) {
  StepExecution(execution, position).run();
}

} // namespace cuassay
