#include "report/step_table.hpp"

#include "model/format.hpp"
#include "model/readable.hpp"
#include "report/text_layout.hpp"
#include "report/text_table.hpp"

#include <algorithm>

namespace cuassay {

namespace {

constexpr std::size_t indent = 2, gutter = 2, bar_width = 12, widest_cell = 28;

/// One column of the table, with a cell for each row of the excerpt.
struct Strip {
  TextTable::Heading heading;
  std::vector<std::string> cells;

  [[nodiscard]] std::size_t width() const {
    std::size_t widest = display_width(heading.title);
    for (const std::string& cell : cells) widest = std::max(widest, display_width(cell));
    return widest == 0 ? 0 : widest + gutter;
  }
};

class StepTable {
public:
  explicit StepTable(const StepDigest& digest)
      : digest_(digest), step_(digest.step()), rows_(digest.excerpt()) {
    add_identity();
    add_timings();
    Strip verdicts = strip({}, [](const Row& row) {
      return std::string(row.status == Status::unmet ? name_of(row.status) : "");
    });
    add_metrics(verdicts.width());
    strips_.push_back(std::move(verdicts));
  }

  [[nodiscard]] std::string text() const {
    std::string out = grid();
    for (const std::string& line : footnotes()) out += paragraph(line, indent);
    return out;
  }

private:
  [[nodiscard]] std::size_t at(Field field) const { return step_.columns.at(field); }
  [[nodiscard]] const Column& column(std::size_t i) const { return step_.columns.all()[i]; }
  [[nodiscard]] bool has(std::size_t i) const { return !is_absent(digest_.first(i)); }
  [[nodiscard]] std::optional<double> number(const Row& row, Field field) const {
    return as_number(row.cells[at(field)]);
  }

  template <class Cell>
  [[nodiscard]] Strip strip(TextTable::Heading heading, const Cell& cell) const {
    Strip made{std::move(heading), {}};
    for (const auto& [position, row] : rows_) {
      made.cells.push_back(clipped(cell(*row), widest_cell));
    }
    return made;
  }

  template <class Format>
  [[nodiscard]] Strip values(std::size_t i, const Format& format) const {
    return strip({column(i).name, is_numeric(column(i).type)},
                 [&](const Row& row) { return format(row.cells[i], column(i).unit); });
  }

  [[nodiscard]] std::size_t used() const {
    std::size_t width = indent;
    for (const Strip& each : strips_) width += each.width();
    return width - gutter;
  }

  void add_identity() {
    strips_.push_back(strip({}, [&](const Row& row) { return is_chosen(step_, row) ? "*" : ""; }));
    std::vector<std::size_t> columns{at(Field::host), at(Field::device)};
    for (const std::size_t i : step_.varied) columns.push_back(step_.columns.parameter(i));
    for (const std::size_t i : columns) {
      if (digest_.varies(i)) strips_.push_back(values(i, as_typed));
    }
  }

  [[nodiscard]] std::string flags(const Row& row) const {
    return std::string(is_unconverged(step_, row) ? "?" : "") +
           (is_throttled(step_, row) ? "!" : "");
  }

  /// A baseline's own interval has no width.
  [[nodiscard]] bool is_tie(const Row& row) const {
    const auto low = number(row, Field::speedup_low), high = number(row, Field::speedup_high);
    return low && high && *low < *high && *low <= 1 && *high >= 1;
  }

  [[nodiscard]] std::string speedup(const Row& row) const {
    const auto ratio = number(row, Field::speedup);
    return ratio ? formatted("{}{}x", is_tie(row) ? "~" : "", ratio_text(*ratio)) : "";
  }

  void add_timings() {
    strips_.push_back(strip({"time", true}, [&](const Row& row) {
      return has_timings(row.status) ? readable(row.cells[at(Field::time)], "s")
                                     : std::string(name_of(row.status));
    }));
    if (has(at(Field::time_low))) {
      strips_.push_back(
          strip({"±", true}, [&](const Row& row) { return spread_text(step_, row); }));
    }
    strips_.push_back(strip({}, [&](const Row& row) { return flags(row); }));

    // The bar follows the last of these, which says the most about which row is best.
    Field drawn = Field::time;
    for (const Field rate : {Field::bandwidth, Field::flops}) {
      if (!has(at(rate))) continue;
      strips_.push_back(values(at(rate), readable));
      drawn = rate;
    }
    std::ptrdiff_t place = std::ssize(strips_);
    if (has(at(Field::speedup))) {
      strips_.push_back(strip({"speedup", true}, [&](const Row& row) { return speedup(row); }));
      // Speedups over different baselines do not rank the rows.
      const auto baselines = std::ranges::count_if(
          rows_, [&](const auto& each) { return number(*each.second, Field::speedup) == 1; });
      if (drawn == Field::time || baselines < 2) {
        drawn = Field::speedup;
        ++place;
      }
    }
    if (digest_.timed() > 1 && used() + gutter + bar_width <= page_width) add_bars(drawn, place);
  }

  void add_bars(Field field, std::ptrdiff_t place) {
    double longest = 0;
    for (const auto& [position, row] : rows_) {
      longest = std::max(longest, number(*row, field).value_or(0));
    }
    if (longest == 0) return;
    const auto length = [&](const Row& row) {
      return bar(number(row, field).value_or(0) / longest, bar_width);
    };
    strips_.insert(strips_.begin() + place, strip({}, length));
  }

  void add_metrics(std::size_t reserved) {
    std::vector<std::size_t> columns = metrics_by_interest(step_);
    if (digest_.varies(at(Field::timing))) columns.insert(columns.begin(), at(Field::timing));
    for (const std::size_t i : columns) {
      if (!digest_.varies(i) && to_text(digest_.first(i)).empty()) continue;
      Strip made = values(i, readable);
      const bool reads_alike = column(i).type == Type::real && rows_.size() == digest_.size() &&
                               std::ranges::count(made.cells, made.cells[0]) == std::ssize(rows_);
      if (digest_.is_uniform(i) || reads_alike) {
        const std::string value = readable(digest_.first(i), column(i).unit);
        uniform_.push_back(formatted("{} {}", column(i).name, clipped(value, page_width / 2)));
      } else if (used() + made.width() + reserved <= page_width) {
        strips_.push_back(std::move(made));
      } else {
        left_out_.push_back(column(i).name);
      }
    }
  }

  [[nodiscard]] std::string grid() const {
    std::vector<TextTable::Heading> headings;
    headings.reserve(strips_.size());
    for (const Strip& each : strips_) headings.push_back(each.heading);
    TextTable table(std::move(headings));
    std::size_t line = 0, next = 0;
    for (const auto& [position, row] : rows_) {
      if (position > next) table.add_remark("... " + counted(position - next, "row"));
      std::vector<std::string> cells;
      cells.reserve(strips_.size());
      for (const Strip& each : strips_) cells.push_back(each.cells[line]);
      table.add(std::move(cells));
      ++line;
      next = position + 1;
    }
    return table.text(indent);
  }

  [[nodiscard]] std::string legend() const {
    std::vector<std::string> marks;
    const auto explain = [&](std::string_view meaning, std::size_t rows) {
      if (rows > 0) marks.push_back(formatted("{} ({})", meaning, rows));
    };
    explain("* selected", digest_.selected());
    explain("? not converged", digest_.unconverged());
    explain("! throttled", digest_.throttled());
    if (std::ranges::any_of(rows_, [&](const auto& each) { return is_tie(*each.second); })) {
      marks.emplace_back("~ level with the baseline");
    }
    return joined(marks, "   ");
  }

  [[nodiscard]] std::vector<std::string> footnotes() const {
    std::vector<std::string> lines;
    if (!uniform_.empty()) {
      lines.push_back((digest_.timed() > 1 ? "In every row: " : "") + joined(uniform_));
    }
    if (std::string marks = legend(); !marks.empty()) lines.push_back(std::move(marks));
    std::vector<std::string> elsewhere = left_out_;
    if (rows_.size() < digest_.size()) {
      elsewhere.insert(elsewhere.begin(), counted(digest_.size() - rows_.size(), "more row"));
    }
    if (!elsewhere.empty()) {
      lines.push_back(formatted("Also in {}.csv: {}", step_.id, joined(elsewhere)));
    }
    return lines;
  }

  const StepDigest& digest_;
  const Step& step_;
  std::map<std::size_t, const Row*> rows_;
  std::vector<Strip> strips_;
  std::vector<std::string> uniform_, left_out_; ///< Metrics that have no strip.
};

} // namespace

std::string step_table(const StepDigest& digest) { return StepTable(digest).text(); }

} // namespace cuassay
