#include "evaluate/across.hpp"
#include "model/format.hpp"
#include "model/readable.hpp"
#include "report/chart/figures.hpp"
#include "report/html/parts.hpp"

namespace cuassay {

namespace {

using compare::Standing;

constexpr std::size_t lane_limit = 1000; // Lines of the table.
constexpr std::size_t named_limit = 3;   // Lanes that the headline names.

std::string time_of(const compare::RowReading* reading) {
  return reading && reading->figure ? typeset(reading->figure->value, "s") : "";
}

Html lane_row(const Standing& lane, std::size_t rank) {
  const compare::Finding& worst = lane.worst;
  const compare::RowReading& subject = worst.subject();
  Html cells = styled("td", "number", formatted("{}", rank)) + element("td", label(*lane.location));
  cells += element(
      "td", styled("span", lane.alarms > 0 ? "status failed" : "status", name_of(worst.verdict)));
  cells += element("td", subject.step->id + " " + label(subject));
  for (const std::string& number :
       {time_of(worst.after), time_of(worst.before),
        worst.change() ? signed_percent(*worst.change()) : "", signed_percent(lane.typical_loss),
        formatted("{} of {}", lane.alarms, lane.rows)}) {
    cells += styled("td", "number", number);
  }
  return element("tr", cells + styled("td", "prose", reason_html(worst.note)));
}

Html headline(const std::vector<Standing>& lanes) {
  std::vector<std::string> named;
  std::size_t behind = 0;
  for (const Standing& lane : lanes) {
    if (lane.alarms > 0 && ++behind <= named_limit) named.push_back(label(*lane.location));
  }
  if (behind == 0) {
    return styled("p", "notice passed",
                  formatted("None of the {} lanes is clearly behind.", lanes.size()));
  }
  return styled("p", "notice failed",
                formatted("{} of {} lanes {} slow or broken: {}{}", behind, lanes.size(),
                          behind == 1 ? "is" : "are", joined(named, "; "),
                          behind > named.size() ? "; …" : ""));
}

} // namespace

Html lanes_html(const compare::Readings& times, Gallery& gallery) {
  const compare::Ranking ranking = rank_lanes(times, {});
  const std::vector<Standing>& lanes = ranking.lanes;
  if (lanes.size() < 2) return {};

  Html rows;
  for (std::size_t i = 0; i < std::min(lanes.size(), lane_limit); ++i) {
    rows += lane_row(lanes[i], i + 1);
  }
  Html head = styled("th", "number", "rank") + headings({"lane", "verdict", "worst point"});
  for (const char* title : {"time", "median", "change", "typical change", "points behind"}) {
    head += styled("th", "number", title);
  }
  Html body =
      element("h2", "Lanes " + styled("span", "note", "each host and GPU against the median")) +
      headline(lanes) + gallery.show("Lanes", ranking_figures(lanes)) +
      table(head + headings({"note"}), rows);
  if (lanes.size() > lane_limit) {
    body += styled("p", "note", formatted("This table is cut to the worst {}.", lane_limit));
  }
  return element("section", body, {{"id", "lanes"}});
}

} // namespace cuassay
