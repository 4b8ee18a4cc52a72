#include "evaluate/labels.hpp"
#include "model/format.hpp"
#include "report/html/parts.hpp"
#include "report/text_layout.hpp"

namespace cuassay {

namespace {

constexpr std::size_t failure_limit = 60;   // Lines of the table.
constexpr std::size_t longest_reason = 600; // Characters.
constexpr std::size_t full_size_verdicts = 3;

const char* class_of(ExitCode code) {
  return code == ExitCode::success ? "passed" : code == ExitCode::failure ? "failed" : "unsure";
}

Html examples_html(const StepDigest& digest, const StepDigest::Group& group) {
  const Step& step = digest.step();
  const std::size_t host = step.columns.at(Field::host), device = step.columns.at(Field::device);
  Html lines;
  for (const Row& row : group.examples) {
    std::string label = point_label(step, row);
    if (digest.varies(host) || digest.varies(device)) {
      label += " on " + lane_label(row.cells[host], row.cells[device]);
    }
    lines += element("div", label);
  }
  if (const std::size_t more = group.count - group.examples.size(); more > 0) {
    lines += styled("div", "note", formatted("and {} more", more));
  }
  return lines;
}

/// One line for each reason, and one for all the reasons that the digest had no room for.
void add_failures(const StepDigest& digest, const Html& place, std::vector<Html>& lines) {
  for (const auto& [status, reasons] : digest.reasons()) {
    const Row& example = reasons.groups.front().examples.front();
    if (!Verdict::fails(digest.step(), example)) continue;
    const Html start = place + element("td", status_html(digest.step(), example));
    for (const StepDigest::Group& group : reasons.groups) {
      lines.push_back(start + element("td", examples_html(digest, group)) +
                      styled("td", "prose", reason_html(group.reason)));
    }
    if (reasons.others == 0) continue;
    lines.push_back(start + element("td", counted(reasons.others, "more row")) +
                    styled("td", "note", formatted("Other reasons: see {}.csv", digest.step().id)));
  }
}

Html failures_html(const ReportContents& contents) {
  const bool names_runs = contents.runs.size() > 1;
  std::vector<Html> lines;
  for (const Section& section : contents.sections) {
    const Html step =
        element("td", element("a", section.step().id, {{"href", "#step-" + section.anchor}}));
    for (const StepEntry& entry : section.entries) {
      const Html run = names_runs ? element("td", contents.runs[entry.run].label) : Html();
      add_failures(entry.digest, run + step, lines);
    }
  }
  if (lines.empty()) return {};

  Html rows;
  for (std::size_t i = 0; i < std::min(lines.size(), failure_limit); ++i) {
    rows += element("tr", lines[i]);
  }
  const Html run = names_runs ? headings({"run"}) : Html();
  Html body = element("h2", "Failures") +
              table(run + headings({"step", "status", "points", "reason"}), rows);
  if (lines.size() > failure_limit) {
    body += styled("p", "note",
                   formatted("This table is cut: it has {} of {} lines. The CSV files have all.",
                             failure_limit, lines.size()));
  }
  return element("section", body, {{"id", "failures"}});
}

} // namespace

Html status_html(const Step& step, const Row& row) {
  const char* look = Verdict::fails(step, row)  ? "status failed"
                     : row.status == Status::ok ? "status"
                                                : "status unsure";
  return styled("span", look, name_of(row.status));
}

Html reason_html(std::string_view reason) {
  return reason.size() <= longest_reason ? Html(reason) : Html(clipped(reason, longest_reason));
}

Html verdict_html(const ReportContents& contents) {
  Html verdicts;
  for (const RunEntry& entry : contents.runs) {
    const Html run = contents.runs.size() > 1 ? styled("span", "run", entry.label) : Html();
    verdicts += styled("p", formatted("verdict {}", class_of(entry.verdict.exit_code())),
                       element("strong", entry.verdict.summary()) + " " + run);
  }
  const char* look = contents.runs.size() > full_size_verdicts ? "many" : "";
  return styled("div", look, verdicts) + failures_html(contents);
}

} // namespace cuassay
