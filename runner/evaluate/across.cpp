#include "evaluate/across.hpp"

#include "evaluate/labels.hpp"
#include "model/format.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace cuassay::compare {

namespace {

using Rows = std::vector<const RowReading*>;
using Medians = std::unordered_map<const RowReading*, const RowReading*>;

/// Each lane selects for itself, so what an earlier step chose may differ between peers.
std::string peer_key(const RowReading& row, const AcrossRules& rules) {
  const Step& step = *row.step;
  std::string key = step.id;
  for (std::size_t i = 0; i < row.parameters.size(); ++i) {
    if (is_incidental(step, i)) continue;
    key.append(1, ' ').append(step.plugin.parameters[i].name);
    append_key(key, row.parameters[i]);
  }
  if (!rules.hosts) append_key(key, row.location->host);
  if (!rules.devices) append_key(key, row.location->device);
  return key;
}

/// Of two middle rows it is the better, so that a slow one of two lanes shows its whole loss.
void note_median(Rows peers, Medians& medians) {
  std::ranges::stable_sort(peers, is_ahead);
  const auto measured =
      std::ranges::count_if(peers, [](const RowReading* row) { return row->figure.has_value(); });
  if (measured == 0 || peers.size() < 2) return;
  const RowReading* median = peers[static_cast<std::size_t>(measured - 1) / 2];
  for (const RowReading* row : peers) {
    if (measured > 1 || row != median) medians[row] = median;
  }
}

/// Where lanes have several rows with one key, the best of each are peers, then the second best.
void note_medians(Rows& rows, Medians& medians) {
  std::ranges::stable_sort(rows, is_ahead);
  std::unordered_map<const Location*, std::size_t> seen;
  std::vector<Rows> by_rank;
  for (const RowReading* row : rows) {
    const std::size_t rank = seen[row->location]++;
    if (rank == by_rank.size()) by_rank.emplace_back();
    by_rank[rank].push_back(row);
  }
  for (Rows& peers : by_rank) note_median(std::move(peers), medians);
}

std::vector<Finding> judge_rows(const Readings& readings, const AcrossRules& rules) {
  std::unordered_map<std::string, Rows> groups;
  std::set<std::string_view> measured_steps;
  for (const RowReading& row : readings.all()) {
    groups[peer_key(row, rules)].push_back(&row);
    if (row.figure) measured_steps.insert(row.step->id);
  }
  Medians medians;
  for (auto& [key, rows] : groups) note_medians(rows, medians);

  std::vector<Finding> findings;
  for (const RowReading& row : readings.all()) {
    const auto median = medians.find(&row);
    const bool left_out = row.status == Status::skipped && measured_steps.contains(row.step->id) &&
                          (row.for_want_of_gpu || row.point.empty());
    if (median == medians.end() && !row.fails_run && !left_out) continue;
    Finding finding =
        judge(median == medians.end() ? nullptr : median->second, &row, rules.threshold);
    if (row.fails_run) { // It is no better for being shared with the median lane.
      finding.verdict = Change::broken;
      finding.note = status_note(row);
    }
    if (left_out) finding.verdict = Change::removed;
    findings.push_back(std::move(finding));
  }
  return findings;
}

Standing standing_of(const std::vector<const Finding*>& findings) {
  Standing standing{.location = findings[0]->after->location, .worst = *findings[0]};
  std::vector<double> losses;
  for (const Finding* finding : findings) {
    if (is_more_alarming(*finding, standing.worst)) standing.worst = *finding;
    ++standing.rows;
    if (finding->is_alarm()) ++standing.alarms;
    if (finding->change()) losses.push_back(finding->loss());
  }
  std::ranges::sort(losses);
  if (!losses.empty()) standing.typical_loss = losses[losses.size() / 2];
  return standing;
}

} // namespace

Ranking rank_lanes(const Readings& readings, const AcrossRules& rules) {
  Ranking ranking{.findings = judge_rows(readings, rules)};
  std::vector<const Location*> order;
  std::unordered_map<const Location*, std::vector<const Finding*>> lanes;
  for (const Finding& finding : ranking.findings) {
    auto& own = lanes[finding.after->location];
    if (own.empty()) order.push_back(finding.after->location);
    own.push_back(&finding);
  }
  for (const Location* location : order) ranking.lanes.push_back(standing_of(lanes[location]));
  std::ranges::stable_sort(ranking.lanes, [](const Standing& a, const Standing& b) {
    // Lanes with nothing to answer for are ranked by their figures alone.
    if (a.alarms + b.alarms > 0) return is_more_alarming(a.worst, b.worst);
    return a.worst.loss() > b.worst.loss();
  });
  return ranking;
}

std::string label(const Location& location) {
  std::vector<std::string> details;
  for (const std::string& detail : {location.pci_bus_id, location.link}) {
    if (!detail.empty()) details.push_back(detail);
  }
  const std::string name = lane_label(location.host, location.device);
  return details.empty() ? name : formatted("{} ({})", name, joined(details));
}

} // namespace cuassay::compare
