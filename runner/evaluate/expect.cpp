#include "evaluate/expect.hpp"

#include "evaluate/make_row.hpp"
#include "model/format.hpp"
#include "model/names.hpp"
#include "model/readable.hpp"
#include "scenario/bindings.hpp"

#include <algorithm>

namespace cuassay {

namespace {

std::string on_one_line(const Term& term) {
  std::string text(trimmed(term.expression->text));
  std::ranges::replace(text, '\n', ' ');
  return printable(text);
}

} // namespace

void apply_expectations(const Step& step, const LaneContext& context, Row& row,
                        std::size_t combination) {
  if (!step.expectations) return;
  row.expectation_unevaluated = row.status == Status::skipped;
  if (row.status != Status::ok) return;

  Bindings bindings(step, context);
  const Tables& tables = bindings.tables(combination, &row.cells);
  std::vector<std::string> failures, remarks;
  for (const Term& term : *step.expectations) {
    try {
      if (std::get<bool>(value_of(term, tables))) continue;
      failures.push_back("expected " + on_one_line(term) +
                         (uses_of(term).empty() ? "" : ", but " + names_and_values(term, tables)));
    } catch (const NoValue& lack) {
      remarks.push_back(formatted("could not test {}: {}", on_one_line(term), lack.what()));
    } catch (const Mistake& mistake) {
      failures.push_back(formatted("expected {}, but met {}", on_one_line(term), mistake.what()));
    }
  }
  row.expectation_unevaluated = !remarks.empty();
  if (!failures.empty()) {
    row.status = Status::unmet;
    row.cells[step.columns.at(Field::status)] = std::string(name_of(row.status));
  }
  failures.append_range(remarks);
  if (!failures.empty()) add_remark(step, row, joined(failures, "; "));
}

} // namespace cuassay
