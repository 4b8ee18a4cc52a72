#include "plan/step_plan.hpp"

#include "model/format.hpp"
#include "unit/sample_scenario.hpp"

#include <doctest/doctest.h>

#include <random>

using namespace cuassay;
using sample::integer;

namespace {

using Names = std::vector<std::string>;

/// "1/a 2/b": these parameters of each point of the last step; or its obstacle.
std::string points(const Scenario& scenario, const Names& names, const LaneContext& context = {}) {
  const Step& step = scenario.steps.back();
  const StepPlan plan(scenario, step, context);
  if (const auto& obstacle = plan.obstacle()) {
    return formatted("{}{}: {}", name_of(obstacle->status),
                     obstacle->for_want_of_gpu ? " for a GPU" : "", obstacle->reason);
  }
  Names all;
  for (std::size_t i = 0; i < plan.size(); ++i) {
    Names values;
    for (const std::string& name : names) {
      values.push_back(to_text(plan.point(i)[*index_named(step.plugin.parameters, name)]));
    }
    all.push_back(joined(values, "/"));
  }
  return joined(all, " ");
}

Scenario step(const std::string& keys) {
  return sample::read("steps: {plugin: demo, " + keys + "}");
}

std::string values(const std::string& name, const std::string& list) {
  return points(step("sweep: {" + name + ": " + list + "}"), {name});
}

/// Steps `a` and `b`, which selected rows with these values of `n`, then a step with `keys`.
struct Chain {
  Chain(const std::vector<int>& a, const std::vector<int>& b, const std::string& keys)
      : scenario(
            sample::read("steps: [{id: a, plugin: demo}, {id: b, plugin: demo}, {" + keys + "}]")) {
    for (const auto& numbers : {a, b}) {
      Selection& selection = context.selections.emplace_back();
      for (const int n : numbers) {
        selection.rows.push_back(sample::row(
            scenario.steps[0], {{"n", integer(n)}, {"method", "graph"}, {"artifacts", "dir"}}));
      }
    }
  }
  [[nodiscard]] std::string of(const Names& names) const {
    return points(scenario, names, context);
  }

  Scenario scenario;
  LaneContext context;
};

std::string plan_error(const Scenario& scenario) {
  return sample::error_from([&] { check_plan(scenario); });
}

} // namespace

TEST_CASE("ranges include both ends, and reals stay as one would type them") {
  CHECK(values("n", "{from: 32, to: 256, times: 2}") == "32 64 128 256");
  CHECK(values("n", "{from: 8, to: 1, times: 0.5}") == "8 4 2 1");
  CHECK(values("n", "{from: 1, to: 10, step: 4}") == "1 5 9");
  CHECK(values("n", "{from: 210, to: $(100 * 2.3), step: 10}") == "210 220 230");
  CHECK(values("k", "[7, {from: 1, to: -1, step: -1}]") == "7 1 0 -1");
  CHECK(values("k", "[{from: 1, to: -1, step: -1}, 7, {from: 8, to: 9, step: 1}]") ==
        "1 0 -1 7 8 9");
  CHECK(values("k", "{from: 9223372036854775806, to: 9223372036854775807}") ==
        "9223372036854775806 9223372036854775807");
  CHECK(values("x", "{from: -0.3, to: 0.3, step: 0.1}") == "-0.3 -0.2 -0.1 0 0.1 0.2 0.3");
  CHECK(values("x", "{from: 0.1, to: 1e-4, times: 0.1}") == "0.1 0.01 0.001 1e-04");
  CHECK(values("delay", "{from: 1ms, to: 3ms, step: 1ms}") == "0.001 0.002 0.003");
  CHECK(values("n", "[32,64,128]") == "32 64 128");
}

TEST_CASE("zip and cases are the slowest axis, and a case falls back on defaults") {
  CHECK(points(step("sweep: {k: [8, 9]}, zip: {n: [1, 2], label: [a, b]}"), {"n", "label", "k"}) ==
        "1/a/8 1/a/9 2/b/8 2/b/9");
  CHECK(points(step("cases: [{n: 5}, {k: 3}]"), {"n", "k"}) == "5/0 1/3");
}

TEST_CASE("a parameter can be computed from others, guarded by where or tested by it") {
  CHECK(points(step("params: {k: $(12 / n)}, sweep: {n: [0, 4, 5]}, where: n > 0 and 12 % n == 0"),
               {"n", "k"}) == "4/3");
  CHECK(points(step("params: {k: $(n * n)}, sweep: {n: [2, 3]}, where: k > 4"), {"k"}) == "9");
}

TEST_CASE("variables hold lists and keep their text") {
  const std::string text =
      "vars: {ns: [1, 2], tag: 007}\n"
      "steps: {plugin: demo, params: {label: $(vars.tag)}, sweep: {n: $(vars.ns)}}";
  CHECK(points(sample::read(text), {"n", "label"}) == "1/007 2/007");
  CHECK(points(sample::read(text, {"ns=3,1k", "tag=a, b: #"}), {"n", "label"}) ==
        "3/a, b: # 1000/a, b: #");
  CHECK(points(sample::read(text, {"ns={from: 4, to: 5}"}), {"n"}) == "4 5");
  CHECK(points(sample::read("vars: {n: 1}\nsteps: {plugin: demo, sweep: {n: $(vars.n)}}",
                            {"n=[2, 3]"}),
               {"n"}) == "2 3");
}

TEST_CASE("a variable can be any spelling of a boolean") {
  const std::string text =
      "vars: {all: no}\nsteps: {plugin: demo, params: {label: is $(vars.all)}, "
      "sweep: {n: [1, 2]}, where: vars.all or n == 1}";
  CHECK(points(sample::read(text), {"n", "label"}) == "1/is no");
  CHECK(points(sample::read(text, {"all=On"}), {"n"}) == "1 2");
}

TEST_CASE("a late mistake in a --set names it") {
  CHECK(points(sample::read("vars: {xs: [1]}\nsteps: {plugin: demo, sweep: {x: $(vars.xs)}}",
                            {"xs=$(1/device.count)"}),
               {}) ==
        "error: --set xs=$(1/device.count): division by zero (with device.count = 0)");
}

TEST_CASE("arguments make the same points as a file") {
  const auto from = [](const Names& arguments) {
    return read_scenario(scenario_from_arguments("demo", arguments, sample::find_plugin),
                         sample::find_plugin);
  };
  CHECK(points(from({"size=1KiB,2 kB", "method=Graph,stream", "k=$(max(1,2))"}),
               {"size", "method", "k"}) == "1024/graph/2 1024/stream/2 2000/graph/2 2000/stream/2");
  CHECK(points(from({"label=\"a\\,b\"\n#,null", "n={from: 1, to: 1}"}), {"label"}) ==
        "\"a,b\"\n# null");
  CHECK(points(from({}), {"n"}) == "1");
}

TEST_CASE("random sweeps expand as nested loops do") {
  std::mt19937 random(1);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  for (int trial = 0; trial < 200; ++trial) {
    const int from = below(20), to = from + below(20), stride = 1 + below(5);
    const int last = 1 + below(100), times = 2 + below(3), divisor = 1 + below(4);
    const int tenths = below(12);
    Names expected;
    for (int n = from; n <= to; n += stride) {
      for (int k = 1; k <= last; k *= times) {
        for (int x = 0; x <= tenths; ++x) {
          if (k == 1 || (n + k) % divisor == 0) {
            expected.push_back(formatted("{}/{}/{}", n, k, to_text(x / 10.0)));
          }
        }
      }
    }
    const std::string keys =
        formatted("sweep: {{n: {{from: {}, to: {}, step: {}}}, k: {{from: 1, to: {}, times: {}}}, "
                  "x: {{from: 0, to: {}e-1, step: 0.1}}}}, where: k == 1 or (n + k) % {} == 0",
                  from, to, stride, last, times, tenths, divisor);
    CAPTURE(keys);
    REQUIRE(points(step(keys), {"n", "k", "x"}) == joined(expected, " "));
  }
}

TEST_CASE("a point is grouped with the baseline that differs from it only there") {
  const Scenario scenario = step("sweep: {method: [graph, stream], n: [1, 2, 3]}, "
                                 "baseline: {method: Stream}, where: method == 'graph' or n != 2");
  const StepPlan plan(scenario, scenario.steps[0], {});
  Names found;
  for (std::size_t i = 0; i < plan.size(); ++i) {
    found.push_back(formatted("{}>{}", plan.group_of(i), plan.baseline_of(i).value_or(9)));
  }
  CHECK(joined(found) == "0>3, 1>9, 2>4, 0>3, 2>4");
}

TEST_CASE("a step runs for each selected row; sources multiply, and equal points merge") {
  const std::string demo = "plugin: demo, ";
  CHECK(Chain({1, 2}, {7, 8}, demo + "params: {n: $(a.n), k: $(b.n)}").of({"n", "k"}) ==
        "1/7 1/8 2/7 2/8");
  CHECK(Chain({1, 2}, {}, demo + "params: {method: $(a.method)}").of({"method"}) == "graph");
  CHECK(Chain({2, 3}, {}, demo + "sweep: {n: {from: 1, to: $(a.n)}}").of({"n"}) == "1 2 3");
  CHECK(Chain({10, 20}, {}, demo + "params: {k: $(a.n + n)}, sweep: {n: [1, 2]}").of({"k"}) ==
        "11 12 21 22");
  CHECK(Chain({2}, {}, demo + "sweep: {n: [2, $(a.n)]}").of({"n"}) == "2");
  CHECK(Chain({1, 2}, {}, demo + "inherit: a, params: {k: 5}").of({"n", "method", "k"}) ==
        "1/graph/5 2/graph/5");
  CHECK(Chain({4}, {}, demo + "inherit: a, cases: [{n: 0}, {}]").of({"n"}) == "0 4");
  CHECK(Chain({4}, {}, "plugin: strict, inherit: a, params: {rows: 2}").of({"n"}) == "4");
  CHECK(Chain({1}, {}, demo + "params: {label: $(a.artifacts)/x}").of({"label"}) == "dir/x");
  CHECK(Chain({2}, {}, demo + "sweep: {n: [1, 2, 3]}, where: n >= a.n").of({"n"}) == "2 3");
}

TEST_CASE("what an earlier step or the device fails to give becomes an obstacle") {
  Chain empty({}, {}, "plugin: demo, inherit: a");
  CHECK(empty.of({}) == "blocked: step 'a' selected no row");
  empty.context.selections[0] = {{}, true, true};
  CHECK(empty.of({}) == "skipped for a GPU: step 'a' was skipped");
  CHECK(Chain({1, 2}, {}, "plugin: demo, expect: n < a.n").of({}) ==
        "error: step 'a' must select exactly one row, not 2");
  CHECK(Chain({1}, {}, "plugin: demo, params: {x: $(a.score)}").of({}) ==
        "blocked: a.score has no value");
  CHECK(Chain({0}, {}, "plugin: demo, params: {x: $(1 / a.n)}").of({}) ==
        "error: line 1: division by zero (with a.n = 0)");

  const LaneContext gpu{Device{.sm_count = 12}, 1};
  CHECK(points(step("params: {n: $(2 * device.sm_count)}"), {"n"}, gpu) == "24");
  CHECK(points(step("params: {n: $(device.sm_count)}"), {}).starts_with("skipped for a GPU"));
  CHECK(points(step("params: {n: $(device.count)}"), {"n"}) == "0");
  CHECK(points(step("where: device.pcie_width > 8"), {}, gpu) ==
        "skipped: device.pcie_width has no value");
}

TEST_CASE("check_plan counts what is known, and refuses what cannot work") {
  const std::string first =
      "steps:\n- {id: a, plugin: demo, sweep: {n: [1, 2]}}\n- {plugin: demo, ";
  const Scenario chained = sample::read(first + "inherit: a}");
  const EarlyPlans plans = check_plan(chained);
  CHECK(plans.at(0).value().size() == 2);
  CHECK_FALSE(plans.at(1).has_value());
  const auto has = [](const Scenario& scenario, const std::string& cause) {
    return plan_error(scenario).contains(cause);
  };
  CHECK(has(sample::read(first + "expect: time < a.time}"), "needs exactly one"));
  CHECK(has(sample::read(first + "sweep: {n: {from: 1, to: 1M}}}"), "too many points"));
  CHECK(has(step("where: n > 1"), "keeps no point"));
  CHECK(has(step("sweep: {n: [1, 0]}, where: 1 / n > 0"), "division by zero (with n = 0)"));
  CHECK(has(step("sweep: {n: [1, 2]}, baseline: {n: 3}"), "not among"));
  CHECK(has(step("zip: {n: [1, 2], k: [1, 2]}, baseline: {n: 1}"), "no point differs"));
}
