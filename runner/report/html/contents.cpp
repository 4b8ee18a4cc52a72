#include "report/html/contents.hpp"

#include "evaluate/labels.hpp"
#include "journal/profiler_failures.hpp"
#include "model/format.hpp"
#include "results/readings.hpp"
#include "results/rows.hpp"
#include "system/file.hpp"

#include <algorithm>
#include <set>

namespace cuassay {

namespace {

constexpr std::size_t table_rows = 400, least_table_rows = 12; // A step's, shared among the runs.

std::string last_parts(const fs::path& path, std::ptrdiff_t count) {
  fs::path end;
  const auto skipped = std::max<std::ptrdiff_t>(std::distance(path.begin(), path.end()) - count, 0);
  for (auto part = std::next(path.begin(), skipped); part != path.end(); ++part) end /= *part;
  return end.string();
}

std::vector<std::string> run_labels(const std::vector<StoredRun>& runs) {
  std::vector<fs::path> paths;
  paths.reserve(runs.size());
  for (const StoredRun& run : runs) paths.push_back(fs::canonical(run.folder));
  const std::size_t distinct = std::set(paths.begin(), paths.end()).size();
  for (std::ptrdiff_t count = 1;; ++count) {
    std::vector<std::string> labels;
    labels.reserve(paths.size());
    for (const fs::path& path : paths) labels.push_back(last_parts(path, count));
    if (std::set(labels.begin(), labels.end()).size() == distinct) return labels;
  }
}

Section& section_for(std::deque<Section>& sections, const Step& step) {
  std::size_t namesakes = 0;
  for (Section& section : sections) {
    if (section.step().id != step.id) continue;
    if (section.step().plugin.name == step.plugin.name) return section;
    ++namesakes;
  }
  sections.push_back({namesakes == 0 ? step.id : formatted("{}.{}", step.id, namesakes + 1)});
  return sections.back();
}

/// Shards are one lane, whichever hosts they land on.
bool may_have_lanes(const Manifest& manifest) {
  return manifest.shards == 0 && (manifest.sites.size() > 1 || manifest.devices.size() != 1);
}

/// Whether the runs used more than one host or GPU, and none of them pooled several.
bool has_lanes_to_rank(const std::vector<StoredRun>& runs, std::size_t lanes) {
  return lanes > 1 && std::ranges::none_of(runs, [](auto& run) { return run.manifest.shards > 0; });
}

} // namespace

ReportContents gather_contents(const std::vector<StoredRun>& runs) {
  ReportContents contents;
  const std::vector<std::string> labels = run_labels(runs);
  const std::size_t room = std::max(table_rows / runs.size(), least_table_rows);
  std::set<std::string> lanes;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    const StoredRun& run = runs[index];
    Verdict verdict(run.scenario, any_profiler_failure(run.folder));
    const bool has_lanes = may_have_lanes(run.manifest);
    Section* section = nullptr;
    for_each_row(run, [&](const Step& step, const Row& row, std::span<const Record>) {
      if (!section || section->step().id != step.id) {
        section = &section_for(contents.sections, step);
        section->entries.push_back({index, StepDigest(step, room)});
        section->data.begin(step, labels[index], run.folder.string());
      }
      const auto cell = [&](Field field) -> const Value& {
        return row.cells[step.columns.at(field)];
      };
      verdict.add(step, row);
      section->entries.back().digest.add(row);
      const std::string lane = lane_label(cell(Field::host), cell(Field::device));
      if (!lane.empty()) lanes.insert(lane);
      if (has_timings(row.status)) section->data.add(row, has_lanes ? lane : "");
    });
    contents.runs.push_back({&run, labels[index], verdict});
  }
  if (has_lanes_to_rank(runs, lanes.size())) contents.times = read_metric(runs, "time");
  return contents;
}

} // namespace cuassay
