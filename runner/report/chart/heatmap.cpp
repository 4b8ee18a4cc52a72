#include "model/format.hpp"
#include "model/readable.hpp"
#include "report/chart/figures.hpp"
#include "report/chart/summary.hpp"

#include <algorithm>

namespace cuassay {

namespace {

constexpr std::size_t panel_limit = 4;
constexpr std::size_t cell_limit = 32;     // Along each side.
constexpr std::size_t written_columns = 8; // The most that leave room for a value in each cell.
constexpr std::size_t written_rows = 16;

/// One side of the map. Neighbouring values share a cell where there are too many.
class Side {
public:
  Side(const Factor& factor, const RowSet& rows) : factor_(factor) {
    const Values levels = levels_among(factor, rows);
    const std::size_t per_cell = (levels.size() + cell_limit - 1) / cell_limit;
    merges_ = per_cell > 1;
    for (std::size_t i = 0; i < levels.size(); ++i) {
      cells_[levels[i]] = i / per_cell;
      if (i % per_cell == 0) labels_.push_back(as_typed(levels[i], factor.column.unit));
    }
  }

  [[nodiscard]] std::size_t cell(std::uint32_t row) const { return cells_.at(factor_.at(row)); }
  [[nodiscard]] const std::vector<std::string>& labels() const { return labels_; }
  [[nodiscard]] bool merges() const { return merges_; }
  [[nodiscard]] Axis axis(std::size_t room) const {
    return named_axis(factor_.column.name, labels_, room);
  }

private:
  const Factor& factor_;
  std::map<Value, std::size_t> cells_;
  std::vector<std::string> labels_;
  bool merges_ = false;
};

void add_cells(Figure& figure, const Measured& y, const Side& across, const Side& up,
               const RowSet& rows) {
  std::map<std::pair<std::size_t, std::size_t>, RowSet> cells;
  for (const std::uint32_t row : rows) cells[{across.cell(row), up.cell(row)}].push_back(row);
  Layer layer{Shape::cells};
  Layer best{Shape::outlines};
  const double best_value = best_of(y, rows);
  for (const auto& [at, members] : cells) {
    const auto x = static_cast<double>(at.first);
    const auto row = static_cast<double>(at.second);
    layer.marks.push_back({x, row, x - 0.5, x + 0.5, row - 0.5, row + 0.5, best_of(y, members)});
    if (best.marks.empty() && layer.marks.back().value == best_value) {
      best.marks.push_back(layer.marks.back());
    }
  }
  figure.layers.push_back(std::move(layer));
  if (y.column.better == Better::neither) return;
  figure.layers.push_back(std::move(best));
  figure.notes.emplace_back("The best cell is outlined.");
}

void write_values(Figure& figure, const Measured& y) {
  for (const Mark& cell : figure.layers.front().marks) {
    const bool is_dark = figure.shades->share(cell.value) < 0.55;
    figure.annotations.push_back({cell.x, cell.y, typeset(cell.value, y.column.unit),
                                  is_dark ? Anchor::centre_on_dark : Anchor::centre});
  }
}

} // namespace

std::vector<Figure> heatmap_figures(const Choice& choice) {
  const Measured& y = *choice.y;
  const RowSet rows = rows_with(y);
  const Side across(*choice.x[0], rows);
  const Side up(*choice.series[0], rows);
  Figure base{.title = title_of(choice),
              .x = across.axis(room_across(across.labels())),
              .y = up.axis(written_rows)};
  base.plot_height = std::clamp(static_cast<int>(up.labels().size()) * 36, 140, 320);

  std::vector<RowSet> panels = group_by(choice.panels, rows);
  std::vector<std::string> hidden;
  if (across.merges() || up.merges()) hidden.emplace_back("neighbouring values");
  if (choice.folds_lanes) hidden.emplace_back("hosts and GPUs");
  if (panels.size() > panel_limit) {
    hidden.push_back(names_of(choice.panels));
    panels = {rows};
  }
  if (!hidden.empty()) {
    base.notes.push_back(formatted("Each cell has the {} {} over {}.",
                                   y.column.better == Better::higher ? "highest" : "lowest",
                                   y.column.name, joined(hidden)));
  }

  std::vector<Figure> figures(panels.size(), base);
  Extent extent; // One scale for all panels, so that their colours compare.
  for (std::size_t i = 0; i < panels.size(); ++i) {
    if (panels.size() > 1) figures[i].title += ": " + label_of(choice.panels, panels[i][0]);
    add_cells(figures[i], y, across, up, panels[i]);
    for (const Mark& cell : figures[i].layers.front().marks) extent.include(cell.value);
  }
  for (Figure& figure : figures) {
    figure.shades = value_axis(y.column, extent, choice.log_y, Span::tight);
    if (across.labels().size() <= written_columns && up.labels().size() <= written_rows) {
      write_values(figure, y);
    }
  }
  return figures;
}

} // namespace cuassay
