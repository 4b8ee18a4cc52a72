#include "evaluate/compare.hpp"
#include "cli/commands.hpp"
#include "model/format.hpp"
#include "model/names.hpp"
#include "model/quantity.hpp"
#include "report/compare_output.hpp"
#include "report/text_table.hpp"
#include "results/readings.hpp"
#include "results/run_folders.hpp"
#include "system/file.hpp"

namespace cuassay {

namespace {

using namespace compare;

double parse_threshold(const std::string& text) {
  const auto refusal = [&](std::string_view cause) {
    return InputError(formatted("--threshold {}: {}", text, cause));
  };
  Quantity quantity;
  try {
    quantity = parse_quantity(text);
  } catch (const InputError& error) {
    throw refusal(error.what());
  }
  const double fraction = *as_number(quantity.number);
  if (fraction < 0) throw refusal("it cannot be negative");
  // A bare 5 would mean 500%, and let every regression through.
  if (quantity.unit != "ratio" && (!quantity.unit.empty() || fraction >= 1)) {
    throw refusal("give a percentage, such as 3%");
  }
  return fraction;
}

AcrossRules parse_across(const Texts& columns, double threshold) {
  AcrossRules rules{.hosts = false, .devices = false, .threshold = threshold};
  for (const std::string& column : columns) {
    if (column != "host" && column != "device") {
      throw InputError(formatted("--across: lanes do not differ in '{}'{}", column,
                                 suggestion(column, {"host", "device"})));
    }
    (column == "host" ? rules.hosts : rules.devices) = true;
  }
  return rules;
}

std::vector<StoredRun> open_old_and_new(const Texts& folders) {
  if (folders.size() != 2) {
    throw InputError("compare takes two runs, OLD and NEW, or else --across host,device");
  }
  std::vector<StoredRun> runs;
  for (const std::string& folder : folders) {
    std::vector<StoredRun> found = open_runs({folder});
    if (found.size() > 1) {
      throw InputError(formatted("{} holds {} runs; name one, such as {}", folder, found.size(),
                                 found.back().folder.string()));
    }
    runs.push_back(std::move(found.front()));
  }
  return runs;
}

void check_options(const CompareOptions& options, const std::vector<StoredRun>& runs) {
  std::vector<const Scenario*> scenarios;
  scenarios.reserve(runs.size());
  for (const StoredRun& run : runs) scenarios.push_back(&run.scenario);
  check_metric(options.metric, scenarios);
  if (!options.csv.empty()) check_output(options.csv, runs);
  if (options.junit.empty()) return;
  check_output(options.junit, runs);
  if (!options.csv.empty() && fs::weakly_canonical(fs::absolute(options.csv)) ==
                                  fs::weakly_canonical(fs::absolute(options.junit))) {
    throw InputError("--csv and --junit name the same file");
  }
}

/// The files come first, so that a closed pipe does not lose them.
ExitCode deliver(const CompareOptions& options, const ComparisonOutcome& outcome,
                 const std::string& text) {
  if (!options.csv.empty()) write_file(options.csv, findings_csv(outcome));
  if (!options.junit.empty()) write_file(options.junit, findings_junit(outcome));
  print(formatted("{}{}\n", text, conclusion(outcome)));
  return Tally(outcome.findings).exit_code();
}

ExitCode compare_lanes(const CompareOptions& options, double threshold) {
  const AcrossRules rules = parse_across(options.across, threshold);
  const std::vector<StoredRun> runs = open_runs(options.folders);
  check_options(options, runs);
  const Readings readings = read_metric(runs, options.metric);
  const Ranking ranking = rank_lanes(readings, rules);
  const ComparisonOutcome outcome{options.metric, threshold, true, ranking.findings};
  return deliver(options, outcome, ranking_text(outcome, ranking));
}

ExitCode compare_old_and_new(const CompareOptions& options, double threshold) {
  const std::vector<StoredRun> runs = open_old_and_new(options.folders);
  check_options(options, runs);
  const Readings before = read_metric(std::span(runs).first(1), options.metric);
  const Readings after = read_metric(std::span(runs).last(1), options.metric);
  const bool pooled = runs[0].manifest.shards > 0 || runs[1].manifest.shards > 0;
  const std::vector<Finding> findings = compare_runs(before, after, {threshold, pooled});
  const ComparisonOutcome outcome{options.metric, threshold, false, findings};
  const std::string preface = runs[0].manifest.id == runs[1].manifest.id
                                  ? "OLD and NEW are the same run.\n\n"
                                  : environment_text(environment_changes(runs[0], runs[1]));
  return deliver(options, outcome, preface + findings_text(outcome));
}

} // namespace

ExitCode compare_command(const CompareOptions& options) {
  const double threshold = parse_threshold(options.threshold);
  return options.across.empty() ? compare_old_and_new(options, threshold)
                                : compare_lanes(options, threshold);
}

} // namespace cuassay
