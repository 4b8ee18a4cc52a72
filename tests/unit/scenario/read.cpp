#include "unit/sample_scenario.hpp"

#include <doctest/doctest.h>

using namespace cuassay;
using Positions = std::vector<std::size_t>;

TEST_CASE("a step's measure overrides the scenario's, and limits give way") {
  const Scenario scenario = sample::read(R"(
seed: 1e3
gpu: Optional
vars: {limit: 2 s}
measure: {precision: 1%, max_samples: 3, cache: WARM, timeout: $(vars.limit)}
steps:
  - {id: a, plugin: demo, tolerate: [error, Crashed]}
  - {id: b, plugin: demo, measure: {min_samples: 5, verify: every, repeats: 2, warmup: 0}}
)");
  CHECK(scenario.name == "s");
  CHECK(scenario.seed == 1000);
  CHECK(scenario.gpu_optional);
  const Measure& a = scenario.steps[0].measure;
  const Measure& b = scenario.steps[1].measure;
  CHECK((a.precision == 0.01 && a.timeout == 2 && !a.cold_cache && !a.verify_every));
  CHECK((a.min_samples == 3 && a.max_samples == 3));
  CHECK((b.min_samples == 5 && b.max_samples == 5 && b.precision == 0.01));
  CHECK((b.verify_every && b.repeats == 2 && b.warmup == 0));
  CHECK(scenario.steps[0].tolerate == std::vector{Status::error, Status::crashed});
}

TEST_CASE("a variable that holds a list is recorded as text, and a long one is cut") {
  const std::string text = "vars: {a: [1, {from: 2, to: 4Mi}]}\nsteps: {plugin: demo}";
  const auto recorded = [&](const std::vector<std::string>& assignments) {
    return to_text(sample::read(text, assignments).vars[0].value);
  };
  CHECK(recorded({}) == "[1, {from: 2, to: 4Mi}]");
  CHECK(recorded({"a=x,y"}) == "[x, y]");
  const std::string word(300, 'w');
  CHECK(recorded({"a=" + word + ",y,z"}) == "[" + word + ", ...]");
}

TEST_CASE("--set replaces a variable before others are computed from it") {
  const std::string text = "vars: {a: 1Ki, b: $(2 * vars.a)}\nsteps: {plugin: demo}";
  CHECK(to_text(sample::read(text).vars[1].value) == "2048");
  CHECK(to_text(sample::read(text, {"a=3"}).vars[1].value) == "6");
  const auto error = [&](const std::vector<std::string>& assignments) {
    return sample::error_from([&] { sample::read(text, assignments); });
  };
  CHECK(error({"A=3"}) == "--set A=3: unknown variable 'A'; did you mean 'a'?");
  CHECK(error({"a"}) == "--set a: expected NAME=VALUE");
  CHECK(error({"a=1", "a=2"}) == "--set a=2: 'a' is set twice");
  const std::string list = "vars: {xs: [1]}\nsteps: {plugin: demo, sweep: {x: $(vars.xs)}}";
  CHECK(sample::error_from([&] {
          sample::read(list, {"xs=0,5"});
        }).starts_with("--set xs=0,5: '0,5' is ambiguous"));
}

TEST_CASE("--step keeps what a step needs, however far back") {
  const std::string text = R"(steps:
  - {id: other, plugin: demo}
  - {id: a, plugin: demo}
  - {id: b, plugin: demo, expect: time < a.time}
  - {id: c, plugin: demo, inherit: b}
  - {id: last, plugin: demo, inherit: c}
)";
  const Scenario scenario = sample::read(text, {}, {"c"});
  REQUIRE(scenario.steps.size() == 3);
  CHECK(scenario.steps[0].id == "a");
  CHECK(scenario.steps[1].needs == Positions{0});
  CHECK(scenario.steps[2].needs == Positions{1});
  CHECK(sample::error_from([&] { sample::read(text, {}, {"lats"}); }) ==
        "--step: unknown step 'lats'; did you mean 'last'?");
}

TEST_CASE("a step knows which parameters vary and which come from earlier steps") {
  const Scenario scenario = sample::read(R"(steps:
  - {id: a, plugin: demo, sweep: {x: [1, 2], k: 5}, zip: {n: [1, 2]}, select: {min: time}}
  - {id: b, plugin: demo, params: {n: $(a.n), k: $(2 * n)}, sweep: {flag: [no, yes]}}
  - {id: c, plugin: demo, params: {flag: $(b.flag), label: $(b.artifacts)/data.bin}}
)");
  CHECK(scenario.steps[0].varied == Positions{0, 2});
  CHECK(scenario.steps[0].derived.empty());
  CHECK(scenario.steps[1].varied == Positions{6});
  CHECK(scenario.steps[1].derived == Positions{0, 1});
  CHECK(scenario.steps[2].varied == Positions{6, 7});
  CHECK(scenario.steps[2].derived == Positions{6, 7});
}

TEST_CASE("errors in arguments speak of the arguments") {
  const auto error = [](const std::vector<std::string>& arguments) {
    return sample::error_from(
        [&] { scenario_from_arguments("demo", arguments, sample::find_plugin); });
  };
  CHECK(error({"metod=graph", "n=1,-1"}) ==
        "metod=graph: unknown parameter 'metod'; did you mean 'method'?\n"
        "n=1,-1: out of range: n must be at least 0, not -1");
  CHECK(error({"n=1,000,000"}).starts_with("n=1,000,000: '1,000' is ambiguous"));
  for (const char* argument : {"x=0,01", "x=0,5", "delay=1,5ms", "size=1,5MiB", "n=65,536"}) {
    CHECK_MESSAGE(error({argument}).contains("is ambiguous"), argument);
  }
  for (const char* argument :
       {"n=64,128", "n=0,128", "n=1,6Mi", "n=512,1k", "size=1,16KiB", "x=0,0.5", "x=1,2,3",
        "x=[0, 5]", "n=64,128,$(2)", "label=0,01", "method=[graph,stream]"}) {
    CHECK_MESSAGE(error({argument}).empty(), argument);
  }
  CHECK(error({"n=1,"}).starts_with("n=1,: a value between commas is empty"));
  CHECK(error({"n="}).starts_with("n=: n: '' is not a number"));
  CHECK(error({"n"}).starts_with("n: expected NAME=VALUE"));
  CHECK(error({"n=1", "n=2"}).starts_with("n=2: 'n' is given twice"));
  CHECK(error({"n={from: 1"}).starts_with("n={from: 1: "));
  CHECK(error({"measure.repeats=0"}).starts_with("measure.repeats=0: out of range"));
}
