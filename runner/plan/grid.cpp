#include "plan/grid.hpp"

#include <algorithm>
#include <ranges>

namespace cuassay {

namespace {

std::size_t bounded_product(std::size_t a, std::size_t b, std::size_t limit, Place place) {
  if (b != 0 && a > limit / b) throw too_many_points(place);
  return a * b;
}

} // namespace

Grid::Grid(const Step& step, const LaneContext& context) : sweep_(step.sweep) {
  std::size_t blocks = 1;
  for (std::size_t k = 0; k < step.needs.size(); ++k) {
    if (!sweep_->needs[k].is_source) continue;
    const std::size_t rows = context.selections.at(step.needs[k]).rows.size();
    blocks = bounded_product(blocks, rows, point_limit, sweep_->place);
  }
  may_repeat_ = blocks > 1;
  Bindings bindings(step, context);
  for (std::size_t block = 0; block < blocks; ++block) add_block(step, bindings.tables(block));
}

void Grid::add_block(const Step& step, const Tables& tables) {
  for (const Setting& setting : sweep_->deferred) {
    deferred_.push_back(value_of(setting.term, tables, step.plugin.parameters[setting.parameter]));
  }
  std::size_t positions = 1;
  for (const SweepAxis& axis : sweep_->axes) {
    const std::size_t first = lists_.size();
    for (const List& list : axis) {
      lists_.push_back(values_of(list, step, tables));
      if (lists_.back()->size() != lists_[first]->size()) {
        throw unequal_length(list, lists_.back()->size(), lists_[first]->size(), step.plugin);
      }
    }
    positions = bounded_product(positions, lists_[first]->size(), candidate_limit, sweep_->place);
  }
  ends_.push_back(size() + positions);
  if (size() > candidate_limit) throw too_many_points(sweep_->place);
}

std::shared_ptr<const Sequence> Grid::values_of(const List& list, const Step& step,
                                                const Tables& tables) {
  if (list.values) return list.values;
  may_repeat_ = true;
  Sequence values;
  for (const Item& item : list.items) {
    append_item(values, item, tables, step.plugin.parameters[list.parameter]);
  }
  values_ += values.size();
  if (values_ > value_limit) throw too_many_points(list.place);
  return std::make_shared<const Sequence>(std::move(values));
}

std::size_t Grid::block_of(std::size_t position) const {
  return std::ranges::upper_bound(ends_, position) - ends_.begin();
}

void Grid::fill(std::size_t position, Values& point) const {
  const std::size_t block = block_of(position);
  if (block > 0) position -= ends_[block - 1];
  std::size_t next = block * sweep_->deferred.size();
  for (const Setting& setting : sweep_->deferred) point[setting.parameter] = deferred_[next++];

  std::size_t end = (block + 1) * (lists_.size() / ends_.size());
  for (const SweepAxis& axis : sweep_->axes | std::views::reverse) {
    end -= axis.size();
    const std::size_t length = lists_[end]->size();
    for (std::size_t i = 0; i < axis.size(); ++i) {
      point[axis[i].parameter] = (*lists_[end + i])[position % length];
    }
    position /= length;
  }
}

} // namespace cuassay
