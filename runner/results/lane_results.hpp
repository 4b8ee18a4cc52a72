#pragma once

#include "journal/ledger.hpp"
#include "model/share.hpp"
#include "plan/turns.hpp"
#include "results/lanes.hpp"
#include "results/rows.hpp"

namespace cuassay {

/// Joins a lane's plans with its records. A step's plan rests on what earlier steps selected, and
/// they select only once all their points have records.
class LaneResults {
public:
  LaneResults(const StoredRun& run, Lane lane, Ledger& ledger);

  /// None while an earlier step that it needs is unfinished.
  std::optional<StepPlan> plan(const Step& step);

  /// The status on record for one repeat of a point.
  [[nodiscard]] std::optional<Status> recorded(const Step& step, const Values& point,
                                               std::uint32_t repeat) const;

  /// See plan_turns. Empty for a step that has an obstacle.
  [[nodiscard]] Turns turns(const Step& step, const StepPlan& plan, Share share,
                            std::uint32_t repeat, bool retry) const;

  /// The row of a point whose last record has just been taken, before any selection.
  Row fresh_row(const Step& step, const StepPlan& plan, std::size_t index, std::uint32_t repeat,
                Ledger::Found last);

  /// Whether no point is pending. Reads only the records that later steps' plans rest on.
  bool is_finished(bool retry);

  void visit(const Step& step, const RowVisitor& visitor);

private:
  struct Evaluated {
    Row row;
    std::vector<Record> records;
  };

  [[nodiscard]] RecordKey key(const Step& step, const Values& point, std::uint32_t repeat) const;
  /// The record that counts. One that lacked its baseline counts only until the baseline passes.
  [[nodiscard]] std::optional<Ledger::Found> read(const Step& step, const StepPlan& plan,
                                                  std::size_t index, const RecordKey& key) const;
  /// From the records of the first `repeats` repeats, then `last` if it is given.
  Evaluated evaluate(const Step& step, const StepPlan& plan, std::size_t index,
                     std::uint32_t repeats, std::optional<Ledger::Found> last = std::nullopt);
  /// Ascending; none while the step is unfinished.
  std::optional<std::vector<std::size_t>> choose(const Step& step, const StepPlan& plan);
  /// Fills in what a step hands on. False while it is unfinished.
  bool hand_on(std::size_t position);

  const StoredRun& run_;
  Lane lane_;
  Ledger& ledger_;
  LaneContext context_;
  std::vector<bool> handed_on_;
};

/// The sites that still have points to run, ascending.
std::vector<std::uint32_t> unfinished_sites(const StoredRun& run, bool retry);

} // namespace cuassay
