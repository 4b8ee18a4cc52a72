#include "evaluate/expect.hpp"
#include "evaluate/select.hpp"
#include "unit/sample_scenario.hpp"

#include <doctest/doctest.h>

using namespace cuassay;
using sample::integer;

namespace {

using Indices = std::vector<std::size_t>;

/// Row 1 has the least score but is unmet, and row 5 has none.
Indices selected(const std::string& select) {
  const Step step = sample::read("steps: {plugin: demo, select: " + select + "}").steps[0];
  const Values scores{5.0, 1.0, 3.0, 3.0, 9.0, Value()};
  Selector selector(step);
  for (std::size_t i = 0; i < scores.size(); ++i) {
    Row row = sample::row(step, {{"n", integer(static_cast<int>(i % 2))}, {"score", scores[i]}});
    if (i == 1) row.status = Status::unmet;
    selector.offer(i, row);
  }
  return selector.selected();
}

/// A row with a time of 2 ms, after step `a` selected rows of 1 ms and 4 ms.
struct Judged {
  explicit Judged(const std::string& expect, std::size_t combination = 0,
                  Status status = Status::ok) {
    const Scenario scenario = sample::read(
        "steps: [{id: a, plugin: demo}, {plugin: demo, inherit: a, expect: " + expect + "}]");
    const Step& step = scenario.steps[1];
    LaneContext context;
    context.selections = {
        {{sample::row(step, {{"time", 1e-3}}), sample::row(step, {{"time", 4e-3}})}}};
    row = sample::row(step, {{"time", 2e-3}});
    row.status = status;
    apply_expectations(step, context, row, combination);
    reason = to_text(row.cells[step.columns.at(Field::reason)]);
    status_cell = to_text(row.cells[step.columns.at(Field::status)]);
  }

  Row row;
  std::string reason, status_cell;
};

} // namespace

TEST_CASE("select takes ok rows that have the column, and ties go to plan order") {
  CHECK(selected("{min: score}") == Indices{2});
  CHECK(selected("{max: score}") == Indices{4});
  CHECK(selected("{max: score, top: 3}") == Indices{0, 2, 4});
  CHECK(selected("{max: score, per: n}") == Indices{3, 4});
  CHECK(selected("{min: score, per: n, top: 2}") == Indices{0, 2, 3});
  CHECK(selected("{min: time}").empty());
}

TEST_CASE("a false expectation makes a row unmet, and says what the values were") {
  const Judged judged("[n == 1, time < a.time]");
  CHECK(judged.row.status == Status::unmet);
  CHECK(judged.status_cell == "unmet");
  CHECK(judged.reason.starts_with("expected time < a.time, but time = 2"));
  CHECK_FALSE(judged.row.expectation_unevaluated);
  CHECK(Judged("1 / k > 0").row.status == Status::unmet);
}

TEST_CASE("an expectation sees the earlier row that gave its point") {
  const Judged judged("time < a.time", 1);
  CHECK(judged.row.status == Status::ok);
  CHECK(judged.reason.empty());
}

TEST_CASE("an expectation with nothing to test neither passes nor fails") {
  const Judged judged("score > 1");
  CHECK(judged.row.status == Status::ok);
  CHECK(judged.row.expectation_unevaluated);
  CHECK(judged.reason == "could not test score > 1: score has no value");
  CHECK(Judged("n == 1", 0, Status::skipped).row.expectation_unevaluated);
  CHECK(Judged("n == 2", 0, Status::wrong).row.status == Status::wrong);
}
