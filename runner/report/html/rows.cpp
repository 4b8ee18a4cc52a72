#include "evaluate/labels.hpp"
#include "model/format.hpp"
#include "model/readable.hpp"
#include "report/html/parts.hpp"
#include "report/text_layout.hpp"

namespace cuassay {

namespace {

/// A name that may break after each underscore, so that it does not widen its column.
Html breakable(std::string_view name) {
  Html html;
  for (std::size_t at = 0; (at = name.find('_')) != std::string_view::npos;) {
    html += name.substr(0, at + 1) + Html::trusted("<wbr>");
    name.remove_prefix(at + 1);
  }
  return html + name;
}

class RowsTable {
public:
  explicit RowsTable(const StepDigest& digest) : digest_(digest), step_(digest.step()) {
    for (const Field field : {Field::host, Field::device}) {
      if (digest.varies(at(field))) shown_.push_back(at(field));
    }
    for (const std::size_t i : step_.varied) {
      if (digest.varies(step_.columns.parameter(i))) shown_.push_back(step_.columns.parameter(i));
    }
    for (std::size_t i = 0; i < step_.plugin.parameters.size(); ++i) {
      const std::size_t cell = step_.columns.parameter(i);
      if (has(cell) && !digest.varies(cell)) {
        fixed_.push_back(assignment_label(column(cell), digest.first(cell)));
      }
    }
    add_results();
  }

  [[nodiscard]] Html html() const {
    Html head;
    for (const std::size_t i : shown_) {
      const auto [title, help] = heading_of(i);
      head += element("th", breakable(title), {{"class", class_of(i)}, {"title", help}});
    }
    const auto excerpt = digest_.excerpt();
    Html rows;
    std::size_t next = 0;
    for (const auto& [position, row] : excerpt) {
      if (position > next) rows += gap_html(position - next);
      Html cells;
      for (const std::size_t i : shown_) cells += styled("td", class_of(i), cell_html(*row, i));
      rows += styled("tr", is_chosen(step_, *row) ? "selected" : "", cells);
      next = position + 1;
    }
    return table(head, rows) + notes_html(excerpt.size());
  }

private:
  [[nodiscard]] std::size_t at(Field field) const { return step_.columns.at(field); }
  [[nodiscard]] const Column& column(std::size_t i) const { return step_.columns.all()[i]; }
  [[nodiscard]] bool has(std::size_t i) const { return !is_absent(digest_.first(i)); }
  [[nodiscard]] bool is_interval(std::size_t i) const {
    return i == at(Field::time_low) || i == at(Field::speedup_low);
  }

  [[nodiscard]] std::pair<std::string, std::string> heading_of(std::size_t i) const {
    if (i == at(Field::time_low)) return {"±", "Half the width of the time's 95% interval"};
    if (i == at(Field::speedup_low)) return {"interval", "The speedup's 95% interval"};
    return {column(i).name, column(i).help};
  }

  void add_results() {
    using enum Field;
    for (const Field field : {status, time, time_low, speedup, speedup_low, bandwidth, flops}) {
      if (has(at(field))) shown_.push_back(at(field));
    }
    std::vector<std::size_t> details = metrics_by_interest(step_);
    details.insert(details.end(), {at(samples), at(timing)});
    for (const std::size_t i : details) {
      if (!has(i)) continue;
      if (digest_.timed() > 1 && digest_.is_uniform(i)) {
        uniform_.push_back(column(i).name + " " + typeset(digest_.first(i), column(i).unit));
      } else {
        shown_.push_back(i);
      }
    }
    if (digest_.varies(at(reason)) || !to_text(digest_.first(at(reason))).empty()) {
      shown_.push_back(at(reason));
    }
  }

  [[nodiscard]] std::string class_of(std::size_t i) const {
    if (i == at(Field::reason)) return "prose";
    if (is_interval(i)) return "number note";
    return is_numeric(column(i).type) ? "number" : "";
  }

  [[nodiscard]] Html cell_html(const Row& row, std::size_t i) const {
    const Value& value = row.cells[i];
    const std::string& unit = column(i).unit;
    if (i == at(Field::reason)) return reason_html(to_text(value));
    if (i == at(Field::status)) return status_html(step_, row) + flags_html(row);
    if (is_absent(value)) return {};
    if (column(i).role == Role::parameter) return as_typed(value, unit);
    if (i == at(Field::time_low)) return spread_text(step_, row);
    const auto ratio = [&](Field field) { return as_number(row.cells[at(field)]).value_or(0); };
    if (i == at(Field::speedup)) return ratio_text(ratio(Field::speedup)) + "×";
    if (i != at(Field::speedup_low)) return typeset(value, unit);
    const double low = ratio(Field::speedup_low), high = ratio(Field::speedup_high);
    return low == 1 && high == 1 ? "baseline" : ratio_text(low) + "–" + ratio_text(high);
  }

  [[nodiscard]] Html flags_html(const Row& row) const {
    Html flags;
    if (is_chosen(step_, row)) flags += " " + styled("span", "flag", "selected");
    if (is_unconverged(step_, row)) flags += " " + styled("span", "flag", "not converged");
    if (is_throttled(step_, row)) flags += " " + styled("span", "flag", "throttled");
    return flags;
  }

  [[nodiscard]] Html gap_html(std::size_t rows) const {
    return element("tr", element("td", "… " + counted(rows, "row"),
                                 {{"class", "note"}, {"colspan", formatted("{}", shown_.size())}}));
  }

  [[nodiscard]] Html notes_html(std::size_t shown_rows) const {
    Html notes;
    const auto note = [&](const std::string& text) { notes += styled("p", "note", text); };
    if (shown_rows < digest_.size()) {
      note(formatted("This table is cut to {} of {} rows: both ends, the fastest, the slowest, and "
                     "the first that were selected or failed. {}.csv has them all.",
                     shown_rows, digest_.size(), step_.id));
    }
    if (!fixed_.empty()) note("Fixed: " + joined(fixed_));
    if (!uniform_.empty()) note("In every measured row: " + joined(uniform_));
    return notes;
  }

  const StepDigest& digest_;
  const Step& step_;
  std::vector<std::size_t> shown_;
  std::vector<std::string> fixed_, uniform_;
};

} // namespace

Html rows_html(const StepDigest& digest) { return RowsTable(digest).html(); }

} // namespace cuassay
