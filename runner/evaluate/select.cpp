#include "evaluate/select.hpp"

#include "evaluate/make_row.hpp"
#include "expr/expression.hpp"
#include "model/format.hpp"

#include <algorithm>

namespace cuassay {

Selector::Selector(const Step& step) : step_(&step) {}

void Selector::offer(std::size_t index, const Row& row) {
  const Select& select = step_->select;
  if (row.status != Status::ok || !as_number(row.cells[select.column])) return;
  Values key;
  for (const std::size_t parameter : select.per) {
    key.push_back(row.cells[step_->columns.parameter(parameter)]);
  }
  const auto is_better = [&](const Candidate& a, const Candidate& b) {
    const auto order = compare_numbers(a.score, b.score);
    if (std::is_eq(order)) return a.index < b.index;
    return select.highest ? std::is_gt(order) : std::is_lt(order);
  };
  std::vector<Candidate>& heap = best_[std::move(key)];
  heap.push_back({row.cells[select.column], index});
  std::ranges::push_heap(heap, is_better);
  if (heap.size() > select.top) {
    std::ranges::pop_heap(heap, is_better);
    heap.pop_back();
  }
}

std::vector<std::size_t> Selector::selected() const {
  std::vector<std::size_t> indices;
  for (const auto& [key, heap] : best_) {
    for (const Candidate& candidate : heap) indices.push_back(candidate.index);
  }
  std::ranges::sort(indices);
  return indices;
}

void explain_empty_selection(const Step& step, Row& row) {
  if (row.status != Status::ok) return;
  add_remark(step, row,
             formatted("nothing is selected: {} is empty in every ok row",
                       step.columns.all()[step.select.column].name));
}

} // namespace cuassay
