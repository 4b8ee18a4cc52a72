#include "evaluate/make_row.hpp"

#include "unit/synthetic_rows.hpp"

#include <doctest/doctest.h>

using namespace cuassay;

TEST_CASE("repeats that were timed in different ways say so, and name the least exact") {
  const Step step = synthetic::step({});
  const auto cell = [&](Field field, TimingKind first, TimingKind second) {
    const std::vector<Record> records{{.samples = {1.0}, .timing = first},
                                      {.samples = {2.0}, .timing = second}};
    const Values point;
    const Row row = make_row(step, {"run", Origin{}, &point, false, records});
    return to_text(row.cells[step.columns.at(field)]);
  };
  using enum TimingKind;
  CHECK(cell(Field::timing, wall, gated) == "wall");
  CHECK(cell(Field::timing, gated, ungated) == "ungated");
  CHECK(cell(Field::reason, wall, gated) == "its repeats were timed in different ways");
  CHECK(cell(Field::reason, wall, wall).empty());
}
