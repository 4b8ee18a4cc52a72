#include "evaluate/labels.hpp"
#include "model/format.hpp"
#include "model/readable.hpp"
#include "report/compare_output.hpp"
#include "report/text_layout.hpp"
#include "report/text_table.hpp"

#include <algorithm>

namespace cuassay::compare {

namespace {

constexpr std::size_t indent = 2, most_rows = 40, most_lanes = 16, most_suspects = 8;
constexpr std::size_t lesser_rows = 8, rows_a_suspect = 5, widest_label = 44, widest_note = 36;

using Findings = std::vector<const Finding*>;

std::string change_text(const Finding& finding) {
  const std::optional<double> change = finding.change();
  return change ? signed_percent(*change) : "";
}

/// A long value is cut by itself, as the parameters after it may be what tells rows apart.
std::string point_text(const RowReading& reading) {
  std::vector<std::string> parts = point_assignments(*reading.step, reading.parameters);
  for (std::string& part : parts) part = clipped(part, widest_label);
  return joined(parts, " ");
}

std::string step_and_point(const RowReading& reading) {
  const std::string point = point_text(reading);
  return point.empty() ? reading.step->id : reading.step->id + " " + point;
}

/// The offset of a character shortly before the first that differs.
std::size_t near_difference(std::string_view a, std::string_view b) {
  constexpr std::size_t context = 12;
  const auto shared = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  std::size_t start = shared - std::min(shared, context);
  while (start > 0 && (static_cast<unsigned char>(a[start]) & 0xc0U) == 0x80) --start;
  return start;
}

/// Of too many, the most alarming, in their original order: as many alarms as fit, a few of the
/// other changes, and none that is `same`.
Findings excerpt(Findings findings, std::size_t limit) {
  if (findings.size() <= limit) return findings;
  std::erase_if(findings, [](const Finding* each) { return each->verdict == Change::same; });
  std::ranges::stable_sort(
      findings, [](const Finding* a, const Finding* b) { return is_more_alarming(*a, *b); });
  const auto alarms = static_cast<std::size_t>(std::ranges::count_if(findings, &Finding::is_alarm));
  findings.resize(std::min({findings.size(), limit, alarms + lesser_rows}));
  std::ranges::sort(findings);
  return findings;
}

/// Rows that look alike in the table go unpaired when a parameter that it leaves out has changed.
std::string why_unpaired(std::span<const Finding> findings) {
  const auto removed = std::ranges::find(findings, nullptr, &Finding::after);
  const auto added = std::ranges::find(findings, nullptr, &Finding::before);
  if (removed == findings.end() || added == findings.end()) return {};
  const RowReading &before = *removed->before, &after = *added->after;
  std::vector<std::string> changes;
  for (std::size_t i = 0; i < after.parameters.size(); ++i) {
    const Parameter& parameter = after.step->plugin.parameters[i];
    const auto old = index_named(before.step->plugin.parameters, parameter.name);
    if (!old || std::ranges::contains(after.step->varied, i) || after.point.empty()) continue;
    if (before.parameters[*old] == after.parameters[i]) continue;
    changes.push_back(formatted("{} was {} and is {}", parameter.name,
                                as_typed(before.parameters[*old], parameter.unit),
                                as_typed(after.parameters[i], parameter.unit)));
  }
  if (changes.empty()) return {};
  return paragraph(joined(changes) + ". To pair rows all the same, give the step a `key`.", indent);
}

/// A long note, such as the reason for a failure, goes below its row.
void add_row(TextTable& table, std::vector<std::string> cells, const Finding& finding,
             std::string_view metric, std::string& last_note) {
  const bool fits = finding.note.size() <= widest_note;
  const bool repeated = !fits && finding.note == last_note;
  cells.insert(cells.end(),
               {figure_text(finding.before, metric), figure_text(finding.after, metric),
                change_text(finding), std::string(name_of(finding.verdict)),
                fits       ? finding.note
                : repeated ? "as above"
                           : ""});
  table.add(std::move(cells));
  if (fits || repeated) return;
  table.add_remark("    " + clipped(finding.note, page_width - 4 - 2 * indent));
  last_note = finding.note;
}

std::string step_text(std::span<const Finding> findings, const ComparisonOutcome& outcome) {
  Findings all;
  bool several_lanes = false;
  const Location& first = *findings[0].subject().location;
  for (const Finding& finding : findings) {
    all.push_back(&finding);
    const Location& place = *finding.subject().location;
    several_lanes = several_lanes || place.host != first.host || place.device != first.device;
  }
  const Findings shown = excerpt(all, most_rows);
  std::string out =
      paragraph(formatted("{}: {}", findings[0].subject().step->id, Tally(findings).text()));
  const auto is_idle = [](const Finding& each) {
    return each.verdict == Change::same && each.after->status == Status::skipped;
  };
  if (std::ranges::all_of(findings, is_idle)) {
    return paragraph(findings[0].after->step->id + ": skipped in both runs") + '\n';
  }
  TextTable table({{}, {}, {"old", true}, {"new", true}, {"change", true}, {}, {}});
  std::string last_note;
  for (const Finding* finding : shown) {
    const RowReading& subject = finding->subject();
    const Location& place = *subject.location;
    add_row(table,
            {point_text(subject),
             several_lanes ? clipped(lane_label(place.host, place.device), widest_label) : ""},
            *finding, outcome.metric, last_note);
  }
  if (shown.size() < all.size()) {
    table.add_remark(formatted("... {}; --csv writes them all",
                               counted(all.size() - shown.size(), "other row")));
  }
  return out + (shown.empty() ? "" : table.text(indent)) + why_unpaired(findings) + '\n';
}

std::string lanes_table(const Ranking& ranking) {
  const bool has_gpus = std::ranges::any_of(
      ranking.lanes, [](const Standing& lane) { return !lane.location->pci_bus_id.empty(); });
  TextTable table({{"lane"},
                   {has_gpus ? "PCI address" : ""},
                   {"worst row", true},
                   {"typical", true},
                   {"verdict"}});
  const auto suspects = static_cast<std::size_t>(
      std::ranges::count_if(ranking.lanes, [](const Standing& lane) { return lane.alarms > 0; }));
  const std::size_t shown =
      ranking.lanes.size() <= most_lanes ? most_lanes : std::min(suspects + 5, 2 * most_rows);
  for (const Standing& lane :
       std::span(ranking.lanes).first(std::min(shown, ranking.lanes.size()))) {
    const Finding& worst = lane.worst;
    const bool falls = worst.before != nullptr && worst.before->figure &&
                       worst.before->figure->better == Better::higher;
    // Adding 0 turns -0 into 0.
    const double typical = (falls ? -lane.typical_loss : lane.typical_loss) + 0.0;
    table.add({clipped(lane_label(lane.location->host, lane.location->device), widest_label),
               lane.location->pci_bus_id, change_text(worst),
               worst.change() ? signed_percent(typical) : "", std::string(name_of(worst.verdict))});
  }
  if (shown < ranking.lanes.size()) {
    table.add_remark(formatted("... {}; --csv writes them all",
                               counted(ranking.lanes.size() - shown, "other lane")));
  }
  return table.text(indent);
}

std::string suspect_text(const Standing& lane, const ComparisonOutcome& outcome) {
  Findings alarms;
  for (const Finding& finding : outcome.findings) {
    if (finding.after->location == lane.location && finding.is_alarm()) {
      alarms.push_back(&finding);
    }
  }
  const Findings shown = excerpt(alarms, rows_a_suspect);
  TextTable table({{}, {"median", true}, {"this lane", true}, {"change", true}, {}, {}});
  std::string last_note;
  for (const Finding* finding : shown) {
    add_row(table, {step_and_point(*finding->after)}, *finding, outcome.metric, last_note);
  }
  if (shown.size() < alarms.size()) {
    table.add_remark("... " + counted(alarms.size() - shown.size(), "other row"));
  }
  const std::string& model = lane.location->gpu_name;
  return paragraph(formatted("{}{}{}: {} of {}", label(*lane.location), model.empty() ? "" : ", ",
                             model, lane.alarms, counted(lane.rows, "row"))) +
         table.text(indent) + '\n';
}

} // namespace

std::vector<std::span<const Finding>> by_step(std::span<const Finding> findings) {
  std::vector<std::span<const Finding>> steps;
  for (auto first = findings.begin(); first != findings.end();) {
    const auto last = std::find_if(first, findings.end(), [&](const Finding& each) {
      return each.subject().step->id != first->subject().step->id;
    });
    steps.emplace_back(first, last);
    first = last;
  }
  return steps;
}

std::string figure_text(const RowReading* reading, std::string_view metric) {
  if (reading == nullptr) return {};
  if (!reading->figure) return std::string(name_of(reading->status));
  return readable(reading->figure->value, metric_column(*reading->step, metric)->unit);
}

std::string environment_text(const std::vector<EnvironmentChange>& changes) {
  if (changes.empty()) return {};
  constexpr std::size_t widest_value = 36;
  TextTable table({{}, {"old"}, {"new"}});
  for (const EnvironmentChange& change : changes) {
    const bool look_alike =
        clipped(change.before, widest_value) == clipped(change.after, widest_value);
    const std::size_t start = look_alike ? near_difference(change.before, change.after) : 0;
    const auto shown = [&](const std::string& value) {
      if (value.empty()) return std::string("-");
      return clipped((start > 0 ? "..." : "") + value.substr(start), widest_value);
    };
    table.add({change.what, shown(change.before), shown(change.after)});
  }
  return "What differs between the runs\n" + table.text(indent) + '\n';
}

std::string findings_text(const ComparisonOutcome& outcome) {
  std::string out;
  for (const auto findings : by_step(outcome.findings)) out += step_text(findings, outcome);
  return out;
}

std::string ranking_text(const ComparisonOutcome& outcome, const Ranking& ranking) {
  if (ranking.lanes.empty()) return {};
  std::string out =
      formatted("{} against the median {}, the worst first\n{}\n",
                counted(ranking.lanes.size(), "lane"), outcome.metric, lanes_table(ranking));
  for (std::size_t i = 0; i < std::min(most_suspects, ranking.lanes.size()); ++i) {
    if (ranking.lanes[i].alarms > 0) out += suspect_text(ranking.lanes[i], outcome);
  }
  return out;
}

std::string conclusion(const ComparisonOutcome& outcome) {
  const Tally tally(outcome.findings);
  std::string_view opening = tally.exit_code() == ExitCode::failure ? "Failed" : "Passed";
  if (tally.exit_code() == ExitCode::inconclusive && tally.compared_any()) {
    opening = outcome.across ? "Inconclusive, as a lane skipped what others ran"
                             : "Inconclusive, as an old row has no partner";
  } else if (tally.exit_code() == ExitCode::inconclusive) {
    opening = outcome.across ? "Inconclusive, as no point was measured well enough on two lanes"
                             : "Inconclusive, as no point was measured well enough in both runs";
  }
  return formatted("{}: {} ({}, threshold {})", opening, tally.text(), outcome.metric,
                   as_typed(outcome.threshold, "ratio"));
}

} // namespace cuassay::compare
