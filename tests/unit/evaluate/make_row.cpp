#include "evaluate/make_row.hpp"

#include "unit/synthetic_rows.hpp"

#include <doctest/doctest.h>

using namespace cuassay;

namespace {

std::string cell(Field field, std::vector<Record> repeats) {
  for (Record& record : repeats) record.samples = {1.0};
  const Step step = synthetic::step({});
  const Values point;
  const Row row = make_row(step, {"run", Origin{}, &point, false, repeats});
  return to_text(row.cells[step.columns.at(field)]);
}

} // namespace

TEST_CASE("repeats that were timed in different ways say so, and name the least exact") {
  const Record gated{.timing = TimingKind::gated}, wall{.timing = TimingKind::wall};
  CHECK(cell(Field::timing, {wall, gated}) == "wall");
  CHECK(cell(Field::timing, {gated, {.timing = TimingKind::ungated}}) == "ungated");
  CHECK(cell(Field::reason, {wall, gated}) == "its repeats were timed in different ways");
  CHECK(cell(Field::reason, {wall, wall}).empty());
}

TEST_CASE("a speedup needs the baseline in every repeat") {
  const Record paired{.baseline_samples = {2.0}}, alone{.lacked_baseline = true};
  CHECK(cell(Field::speedup, {paired, paired}) == "2");
  CHECK(cell(Field::speedup, {paired, {}, paired}).empty());
  CHECK(cell(Field::speedup, {paired, alone}).empty());
  CHECK(cell(Field::reason, {paired, alone}).contains("did not pass every repeat"));
}

TEST_CASE("the interval of a time stops at zero") {
  const Record coarse{.tick = 2};
  CHECK(cell(Field::time_low, {coarse, coarse}) == "0");
  CHECK(cell(Field::time_high, {coarse, coarse}) == "3");
}

TEST_CASE("a row keeps each of its repeats' remarks once, unless a repeat failed") {
  const Record first{.reason = "first"}, second{.reason = "second"};
  CHECK(cell(Field::reason, {first, {}, second, first}) == "first; second");
  CHECK(cell(Field::reason, {first, {Status::wrong, "cause"}}) == "cause");
}
