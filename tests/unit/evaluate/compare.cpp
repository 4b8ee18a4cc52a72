#include "evaluate/compare.hpp"
#include "evaluate/across.hpp"
#include "model/format.hpp"
#include "unit/synthetic_rows.hpp"

#include <doctest/doctest.h>

using namespace cuassay;
using namespace cuassay::compare;
using synthetic::count;
using synthetic::Point;

namespace {

using Points = std::vector<Point>;
constexpr double us = 1e-6, ms = 1e-3;

struct Setting {
  std::string metric = "time";
  std::vector<Record> records{1};
};

Readings read(const Points& points, const Setting& setting = {}) {
  Readings readings(setting.metric);
  for (const Point& point : points) readings.add(point.step(), point.row(), setting.records);
  return readings;
}

/// "same worse -> 1": each verdict, and the exit code.
std::string told(const std::vector<Finding>& findings) {
  std::string text;
  for (const Finding& finding : findings) text.append(name_of(finding.verdict)).append(" ");
  return formatted("{}-> {}", text, static_cast<int>(Tally(findings).exit_code()));
}

std::string verdicts(const Points& before, const Points& after, const Setting& setting = {}) {
  return told(compare_runs(read(before, setting), read(after, setting), {}));
}

} // namespace

TEST_CASE("a change must exceed the threshold, the intervals and the noise between processes") {
  const Step step = synthetic::step({});
  const auto took = [&](double time, double spread = 0.001) {
    return Points{Point(step, {}).took(time, spread)};
  };
  CHECK(verdicts(took(100 * us), took(110 * us)) == "worse -> 1");
  CHECK(verdicts(took(100 * us), took(90 * us)) == "better -> 0");
  CHECK(verdicts(took(100 * us), took(102.9 * us)) == "same -> 0");
  CHECK(verdicts(took(100 * us, 0.05), took(110 * us, 0.05)) == "unclear -> 0");
  CHECK(verdicts(took(100 * us, 0.2), took(101 * us, 0.2)) == "unclear -> 0");
  CHECK(verdicts(took(7 * us), took(7.9 * us)) == "unclear -> 0");
  CHECK(verdicts(took(7 * us), took(8.1 * us)) == "worse -> 1");
  CHECK(verdicts(took(7 * us), took(7.9 * us), {.records = std::vector<Record>(5)}) ==
        "worse -> 1");
}

TEST_CASE("a point too slow to have an interval is judged by the range of its samples") {
  const Step step = synthetic::step({});
  const auto sampled = [&](const std::vector<double>& samples) {
    return read({Point(step, {}).ended(Status::ok).with("time", samples[0])},
                {.records = {Record{.samples = samples}}});
  };
  CHECK(told(compare_runs(sampled({1, 0.9, 1.1}), sampled({2, 1.9, 2.1}), {})) == "worse -> 1");
  CHECK(told(compare_runs(sampled({1, 0.9, 2}), sampled({2, 1.9, 2.1}), {})) == "unclear -> 0");
  CHECK(told(compare_runs(sampled({1}), sampled({2}), {})) == "unclear -> 3");
}

TEST_CASE("a speedup of few pairs is judged by their range, and its baseline settles nothing") {
  const Step step = synthetic::step({count("n")});
  const auto paired = [&](std::size_t pairs, double speedup) {
    const auto point = [&](int n, double value) {
      return Point(step, {n}).ended(Status::ok).with("time", 1 / value).with("speedup", value);
    };
    const std::vector<double> baseline(pairs, 1), candidate(pairs, 1 / speedup);
    Readings readings = read({point(1, 1).with("speedup_low", 1.0).with("speedup_high", 1.0)},
                             {"speedup", {Record{.samples = baseline}}});
    readings.add(step, point(2, speedup).row(),
                 std::vector{Record{.samples = candidate, .baseline_samples = baseline}});
    return readings;
  };
  CHECK(told(compare_runs(paired(5, 2), paired(5, 0.5), {})) == "same worse -> 1");
  CHECK(told(compare_runs(paired(2, 2), paired(2, 0.5), {})) == "same unclear -> 3");
}

TEST_CASE("a change is noted with any difference in how the two rows were measured") {
  const Step step = synthetic::step({});
  const Record gated{.timing = TimingKind::gated}, wall{.timing = TimingKind::wall};
  const auto note = [&](const std::vector<Record>& before, const std::vector<Record>& after,
                        int throttled = 0) {
    const Points slower{Point(step, {}).took(2).with("throttled", throttled)};
    return compare_runs(read({Point(step, {}).took(1)}, {.records = before}),
                        read(slower, {.records = after}), {})
        .at(0)
        .note;
  };
  CHECK(note({wall}, {wall, wall}).empty());
  CHECK(note({gated, wall}, {wall, gated, wall}).empty());
  CHECK(note({gated}, {wall}) == "timing was gated, is wall");
  CHECK(note({wall, gated}, {wall, wall}) == "timing was gated and wall, is wall");
  CHECK(note({wall}, {wall}, 1) == "throttled");
}

TEST_CASE("other metrics have their own direction and uncertainty") {
  const Step step =
      synthetic::step({}, {{.name = "iterations", .type = Type::integer, .better = Better::lower},
                           {.name = "iteration_time", .unit = "s", .better = Better::lower}});
  const auto rate = [&](double time, double spread = 0.001) {
    return Points{Point(step, {}).took(time, spread).with("bandwidth", 1e6 / time)};
  };
  CHECK(verdicts(rate(1 * ms), rate(2 * ms), {"bandwidth"}) == "worse -> 1");
  CHECK(verdicts(rate(2 * ms), rate(1 * ms), {"bandwidth"}) == "better -> 0");
  CHECK(verdicts(rate(1 * ms, 0.1), rate(1.1 * ms, 0.1), {"bandwidth"}) == "unclear -> 0");
  CHECK(verdicts(rate(7 * us), rate(7.9 * us), {"bandwidth"}) == "unclear -> 0");
  CHECK(verdicts(rate(0.5 * us), rate(5 * us), {"bandwidth"}) == "worse -> 1");

  const auto solve = [&](double time, std::int64_t iterations) {
    return Points{Point(step, {})
                      .took(time)
                      .with("iterations", iterations)
                      .with("iteration_time", time / 1000)};
  };
  CHECK(verdicts(solve(us, 100), solve(us, 110), {"iterations"}) == "worse -> 1");
  CHECK(verdicts(solve(us, 0), solve(us, 1), {"iterations"}) == "worse -> 1");
  CHECK(verdicts(solve(1 * ms, 1), solve(1.5 * ms, 1), {"iteration_time"}) == "worse -> 1");
  CHECK(verdicts(solve(us, 1), rate(us), {"iterations"}) == "removed -> 3");
  CHECK(verdicts(rate(us), rate(us), {"iterations"}) == "-> 3");
}

TEST_CASE("a part of the time may hold all of its variation") {
  const Step step = synthetic::step(
      {}, {{.name = "rest", .unit = "s", .better = Better::lower, .is_phase = true}});
  const auto over = [&](double rest) {
    return Points{Point(step, {}).took(10 * ms + rest, 0.001).with("rest", rest)};
  };
  CHECK(verdicts(over(30 * us), over(40 * us), {"rest"}) == "unclear -> 0");
  CHECK(verdicts(over(30 * us), over(60 * us), {"rest"}) == "worse -> 1");
}

TEST_CASE("a metric that is recorded after each sample is judged by its own spread") {
  const Step step = synthetic::step({}, {{.name = "wait", .unit = "s", .better = Better::lower},
                                         {.name = "misses", .better = Better::lower}});
  for (const std::string metric : {"wait", "misses"}) {
    const auto record = [](double middle, std::optional<double> reach) {
      const auto end = [&](int side) {
        return reach.transform([&](double by) { return middle + side * by; });
      };
      return Record{.metrics = {middle, middle},
                    .sampled_metrics = {{0, end(-1), end(1)}, {1, end(-1), end(1)}}};
    };
    const auto row = [&](double value, const std::vector<Record>& records, double spread = 0.001) {
      return read({Point(step, {}).took(1, spread).with(metric, value)}, {metric, records});
    };
    for (const double from : {0.1, -0.1}) {
      const double to = from + 0.01;
      const auto single = [&](std::optional<double> reach, double spread_of_time) {
        return told(compare_runs(row(from, {record(from, reach)}, spread_of_time),
                                 row(to, {record(to, reach)}, spread_of_time), {}));
      };
      CHECK(single(0.02, 0.001) == "unclear -> 0");
      CHECK(single(0.001, 0.2) == "worse -> 1");
      CHECK(single(std::nullopt, 0.001) == "unclear -> 3");

      const auto repeated = [&](double apart) {
        const auto around = [&](double middle) {
          return row(middle, {Record{}, record(middle - apart, 0), record(middle + apart, 0)});
        };
        return told(compare_runs(around(from), around(to), {}));
      };
      CHECK(repeated(0.002) == "unclear -> 0");
      CHECK(repeated(0.0001) == "worse -> 1");
    }
  }
}

TEST_CASE("values in different units are not compared") {
  const auto in = [](const char* unit) {
    return synthetic::step({}, {{.name = "latency", .unit = unit, .better = Better::lower}});
  };
  const Step before = in("msec"), after = in("s");
  CHECK(verdicts({Point(before, {}).took(1).with("latency", 2.0)},
                 {Point(after, {}).took(1).with("latency", 0.008)}, {"latency"}) == "removed -> 3");
}

TEST_CASE("a change of status has a verdict") {
  using enum Status;
  const Step step = synthetic::step({});
  const auto change = [&](Status before, Status after) {
    const auto ended = [&](Status status) {
      Point point(step, {});
      if (has_timings(status)) point.took(ms);
      return Points{point.ended(status)};
    };
    return verdicts(ended(before), ended(after));
  };
  for (const Status failure : {unmet, wrong, error, crashed, timeout, blocked, missing}) {
    CHECK(change(ok, failure) == "broken -> 1");
    CHECK(change(skipped, failure) == "broken -> 1");
  }
  CHECK(change(unmet, wrong) == "broken -> 1");
  CHECK(change(missing, wrong) == "broken -> 1");
  CHECK(change(unmet, unmet) == "same -> 0");
  CHECK(change(ok, skipped) == "removed -> 3");
  CHECK(change(wrong, missing) == "removed -> 3");
  CHECK(change(wrong, crashed) == "same -> 3");
  CHECK(change(skipped, skipped) == "same -> 3");
  CHECK(change(wrong, ok) == "better -> 3");
  CHECK(change(skipped, ok) == "added -> 3");
}

TEST_CASE("rows pair by their parameters, in any order") {
  const Step step = synthetic::step({count("n")});
  const auto at = [&](int n, double time) { return Point(step, {n}).took(time); };
  CHECK(verdicts({at(1, 1), at(2, 2)}, {at(2, 1), at(1, 2)}) == "better worse -> 1");
  CHECK(verdicts({at(1, 1)}, {at(1, 1), at(2, 9)}) == "same added -> 0");
  CHECK(verdicts({at(1, 1), at(2, 2)}, {at(1, 1)}) == "same removed -> 3");
  CHECK(verdicts({at(1, 1)}, {at(1, 1), Point(step, {2}).ended(Status::wrong)}) ==
        "same broken -> 1");

  const Step real = synthetic::step({{.name = "n", .type = Type::real}});
  CHECK(verdicts({at(1'000'000, 1)}, {Point(real, {1e6}).took(2)}) == "worse -> 1");
}

TEST_CASE("a new parameter hides no regression") {
  const Step before = synthetic::step({count("n")});
  const Step after = synthetic::step({count("unroll", 1), count("n")});
  const Points old_rows{Point(before, {5}).took(1)};
  CHECK(verdicts(old_rows, {Point(after, {1, 5}).took(2)}) == "worse -> 1");
  CHECK(verdicts(old_rows, {Point(after, {4, 5}).took(2)}) == "worse -> 1");
  CHECK(verdicts(old_rows, {Point(after, {4, 5}).took(1), Point(after, {1, 5}).took(2)}) ==
        "added worse -> 1");
}

TEST_CASE("another winner in an earlier step hides no regression") {
  Step step = synthetic::step({count("block")});
  step.derived = {0};
  const auto at = [&](int block, double time) { return Point(step, {block}).took(time); };
  CHECK(verdicts({at(128, 1)}, {at(256, 2)}) == "worse -> 1");
  CHECK(verdicts({at(128, 1), at(256, 2)}, {at(256, 2), at(512, 3)}) == "same worse -> 1");
  CHECK(verdicts({at(1, 1), at(2, 5)}, {at(3, 5), at(4, 1)}) == "same same -> 0");
  CHECK(verdicts({at(128, 1).on("a", 0), at(256, 2).on("a", 1)},
                 {at(256, 2).on("a", 0), at(128, 1).on("a", 1)}) == "worse better -> 1");
}

TEST_CASE("with a winner for each size, rows pair by size") {
  Step step = synthetic::step({count("n"), count("block")});
  step.derived = {0, 1};
  const auto at = [&](int n, int block, double time) { return Point(step, {n, block}).took(time); };
  CHECK(verdicts({at(1, 32, 1), at(2, 32, 2)}, {at(1, 64, 2), at(2, 128, 1)}) ==
        "worse better -> 1");
}

TEST_CASE("several rows with one key are each compared") {
  Step step = synthetic::step({count("n"), count("method")});
  step.key = {{0}};
  const auto at = [&](int method, double time) { return Point(step, {8, method}).took(time); };
  CHECK(verdicts({at(1, 1), at(2, 2)}, {at(1, 2), at(2, 1)}) == "worse better -> 1");
  CHECK(verdicts({at(1, 1)}, {at(3, 2)}) == "worse -> 1");
}

TEST_CASE("other hosts hide no regression") {
  const Step step = synthetic::step({});
  const auto on = [&](const char* host, double time) {
    return Point(step, {}).took(time).on(host);
  };
  CHECK(verdicts({on("a", 1)}, {on("b", 2)}) == "worse -> 1");
  CHECK(verdicts({on("a", 1), on("b", 2)}, {on("b", 1), on("a", 2)}) == "better worse -> 1");
  CHECK(verdicts({on("a", 1)}, {on("a", 1), on("b", 2)}) == "same worse -> 1");
  CHECK(verdicts({on("a", 1), on("b", 1)}, {on("a", 1)}) == "same removed -> 3");
}

TEST_CASE("a step that could not be planned answers for each of its old rows") {
  const Step step = synthetic::step({count("n")});
  const Points rows{Point(step, {1}).took(1), Point(step, {2}).took(1)};
  const auto unplanned = [&](Status status) {
    return Points{Point(step, {}).with("point", {}).ended(status)};
  };
  CHECK(verdicts(rows, unplanned(Status::blocked)) == "broken broken -> 1");
  CHECK(verdicts(rows, unplanned(Status::skipped)) == "removed removed -> 3");
  CHECK(verdicts(unplanned(Status::blocked), rows) == "added added -> 3");
}

TEST_CASE("lanes are ranked against the median") {
  Step step = synthetic::step({count("block")});
  const auto on = [&](const char* host, int device, double time, int block = 1) {
    return Point(step, {block}).took(time).on(host, device);
  };
  const auto ranked = [](const Points& points, const AcrossRules& rules = {}) {
    const Readings readings = read(points);
    std::vector<std::string> lanes;
    for (const Standing& lane : rank_lanes(readings, rules).lanes) {
      lanes.push_back(formatted("{} {}", label(*lane.location), name_of(lane.worst.verdict)));
    }
    return joined(lanes);
  };

  CHECK(ranked({on("a", 0, 1), on("b", 0, 2), on("c", 0, 1.01)}) ==
        "b GPU 0 worse, c GPU 0 same, a GPU 0 same");
  CHECK(ranked({on("a", 0, 1), on("b", 0, 1.05)}) == "b GPU 0 worse, a GPU 0 same");
  CHECK(ranked({on("a", 0, 1)}).empty());

  SUBCASE("only the named columns may differ between peers") {
    const Points uneven{on("a", 0, 1), on("a", 1, 2), on("b", 0, 1), on("b", 1, 2)};
    CHECK(!ranked(uneven, {.devices = false}).contains("worse"));
    CHECK(ranked(uneven, {.hosts = false}).starts_with("a GPU 1 worse, b GPU 1 worse"));
  }
  SUBCASE("a lane that chose another winner is still compared") {
    step.derived = {0};
    CHECK(ranked({on("a", 0, 1, 128), on("b", 0, 2, 256)}).starts_with("b GPU 0 worse"));
  }
  SUBCASE("lanes that fail or skip come first") {
    CHECK(ranked({on("a", 0, 1), Point(step, {1}).on("b").ended(Status::skipped),
                  Point(step, {1}).on("c").ended(Status::missing), on("d", 0, 1)}) ==
          "c GPU 0 broken, b GPU 0 removed, a GPU 0 same, d GPU 0 same");
    CHECK(ranked({on("a", 0, 1).ended(Status::unmet), on("b", 0, 1).ended(Status::unmet)}) ==
          "a GPU 0 broken, b GPU 0 broken");
  }
}
