#include "unit/sample_scenario.hpp"

#include <doctest/doctest.h>

using namespace cuassay;

namespace {

struct Case {
  std::string text, place, cause;
};

std::string error_in(const std::string& text) {
  return sample::error_from([&] { sample::read(text); });
}

/// Each case has exactly one mistake.
void check_cases(const std::string& before, const std::vector<Case>& cases) {
  for (const Case& each : cases) {
    const std::string error = error_in(before + each.text + "\n");
    INFO(each.text, "\n", error);
    CHECK(error.starts_with("s.yaml:" + each.place + ": "));
    CHECK(error.substr(0, error.find('\n')).contains(each.cause));
    CHECK(!error.contains("\ns.yaml:"));
  }
}

const std::string one_step = "steps:\n- plugin: demo\n  ";

} // namespace

TEST_CASE("an error shows the line, with a caret that counts characters") {
  CHECK(error_in(one_step + "params: {label: größe, metod: graph}\n") ==
        "s.yaml:3:26: unknown parameter 'metod'; did you mean 'method'?\n"
        "      params: {label: größe, metod: graph}\n"
        "                             ^");
}

TEST_CASE("all mistakes are listed, in the order of the file") {
  const std::string error = error_in(one_step + "where: q > 1\n  params: {n: -1, k: a}\nsed: 1\n");
  std::size_t position = 0;
  for (const char* place : {":3:10:", ":4:15:", ":4:22:", ":5:1:"}) {
    position = error.find(place, position);
    REQUIRE_MESSAGE(position != std::string::npos, error);
  }
}

TEST_CASE("mistakes in YAML") {
  check_cases("", {{"", "1:1", "empty"},
                   {"# only this", "1:1", "empty"},
                   {"steps:\n  - plugin: 'demo'\n id: a", "3:2", "indentation"},
                   {"# a\rname: a\rsteps: {plugin: demo}\r", "1:4", "carriage return"},
                   {"steps: {plugin: demo}\n# a\rseed: 1", "2:4", "carriage return"},
                   {"name: a\r\nsteps: {plugin: demo} # a\rseed: 1", "2:26", "carriage return"},
                   {"steps:\r\r\n- plugin: demo\r\r", "1:7", "carriage return"},
                   {"```yaml\nsteps: {plugin: demo}\n```", "1:1", "Markdown"},
                   {"name:\u00a0a\nsteps: {plugin: demo}", "1:6", "no-break space"},
                   {"seed:1\nsteps: {plugin: demo}", "1:5", "space after the colon"},
                   {"steps: {plugin: demo}\nsweep: {n: 1}", "2:1", "belongs in a step"},
                   {"- a", "1:1", "must be a mapping"},
                   {",", "1:1", "does not belong"},
                   {"{steps: {plugin: demo}},", "1:24", "does not belong"},
                   {"steps:\n\t- plugin: demo", "2:1", "tab"},
                   {"steps:\n  - plugin: demo\n\tparams: {n: 1}", "3:1", "tab"},
                   {"steps: {plugin: demo}\nname: \"open\nseed: 1", "2:7", "never closed"},
                   {"steps: {plugin: demo}\n---\nseed: 1", "3:1", "second document"},
                   {"  steps: {plugin: demo}\nseed: 1", "2:1", "indentation"},
                   {"steps: {plugin: demo}\nseed: 1\nseed: 2", "3:1", "duplicate key 'seed'"},
                   {"steps: {plugin: demo}\nseed: !!int 1", "2:7", "tags"},
                   {"steps:\n- plugin: demo\n  where: ! (n == 1)", "3:10", "write 'not'"},
                   {"steps: {plugin: demo, expect: [! (n > 0)]}", "1:32", "write 'not'"},
                   {"steps: {plugin: demo}\nname: &a ! b", "2:10", "tags"},
                   {"steps: {plugin: demo}\nname: caf\xe9", "2:7", "UTF-8"},
                   {"steps: {plugin: demo}\nname: \"a\\0b\"", "2:7", "NUL"},
                   {"steps: {plugin: demo\nseed: 1", "1:8", "not closed"},
                   {"steps: &a [*a]", "1:12", "alias is inside"},
                   {"x-a: " + std::string(64, '[') + std::string(64, ']'), "1:69", "64 levels"},
                   {"step: {plugin: demo}", "1:1", "did you mean 'steps'?"},
                   {"steps: []", "1:8", "empty"},
                   {"steps: {id: a}", "1:8", "needs 'plugin'"},
                   {"steps: {plugin: dmeo}", "1:17", "did you mean 'demo'?"},
                   {"steps: {plugin: strict}", "1:8", "needs a value for rows"},
                   {"steps: {plugin: demo}\nvars: {Big: 1}", "2:8", "cannot name a variable"}});
}

TEST_CASE("mistakes in values") {
  check_cases(one_step, {{"params: {method: grahp}", "3:20", "did you mean 'graph'?"},
                         {"params: {n: -1}", "3:15", "at least 0"},
                         {"params: {n: 1.5}", "3:15", "whole number"},
                         {"params: {n: 1e19}", "3:15", "overflow"},
                         {"params: {n: 16MiB}", "3:15", "wrong unit"},
                         {"params: {size: 10ms}", "3:18", "wrong unit"},
                         {"params: {flag: maybe}", "3:18", "true or false"},
                         {"params: {label: }", "3:12", "no value"},
                         {"params: {n: [1, 2]}", "3:15", "use 'sweep'"},
                         {"params: {n:1}", "3:12", "space after the colon"},
                         {"params: {x: 0,5}", "3:17", "write 0.5"},
                         {"params:\n    x: 0,5", "4:8", "write 0.5"},
                         {"params:\n    n: ${vars.n}", "4:8", "write $(...)"},
                         {"params: {n: ${vars.n}}", "3:15", "write $(...)"},
                         {"params: {n: 4*1024}", "3:15", "$(...)"},
                         {"params: {delay: 5m}", "3:19", "write ms or min"},
                         {"params: {n: vars.n}", "3:15", "$(...)"},
                         {"params: {n: $(vars.n)}", "3:17", "unknown variable"},
                         {"params: {n: $(1 / 0)}", "3:19", "division by zero"},
                         {"params: {n: $(4Gi * 4Gi)}", "3:21", "overflow"},
                         {"params: {n: $(k), k: $(n)}", "3:15", "k has no value yet"},
                         {"params: {n: $(device.name)}", "3:15", "needs a number"},
                         {"params: {n: $(device.sms)}", "3:17", "unknown device property"},
                         {"measure: {min_samples: 9, max_samples: 8}", "3:42", "below min_samples"},
                         {"measure: {timeout: 0}", "3:22", "at least"},
                         {"id: vars", "3:7", "reserved"},
                         {"id: ../up", "3:7", "cannot name a step"},
                         {"tolerate: [crash]", "3:14", "did you mean 'crashed'?"},
                         {"chart: {x: tmie}", "3:14", "did you mean 'time'?"},
                         {"select: {min: method}", "3:17", "numbers"},
                         {"select: {per: n}", "3:11", "'min' or 'max'"},
                         {"select: {max: speedup}", "3:17", "no 'baseline'"}});
  CHECK(error_in(one_step + "params: {n: $(min(1, 2))}\n").contains("quote this"));
}

TEST_CASE("mistakes in sweeps") {
  check_cases(one_step,
              {{"sweep:", "3:3", "empty"},
               {"sweep: {n: 1..5}", "3:14", "write a range"},
               {"sweep: {n: []}", "3:14", "empty"},
               {"sweep: {n: [1, , 2]}", "3:18", "no value"},
               {"sweep: {n: [1k, 2, 1000]}", "3:22", "listed twice"},
               {"sweep: {method: [graph, GRAPH]}", "3:27", "listed twice"},
               {"sweep: {n: [1,000,000]}", "3:15", "ambiguous"},
               {"sweep: {n: [16,384, 32,768]}", "3:15", "ambiguous"},
               {"sweep: {n: [16,777,216]}", "3:15", "ambiguous"},
               {"sweep: {n: [1,500,000]}", "3:17", "ambiguous"},
               {"sweep: {n: [1.000, 5]}", "3:15", "ambiguous"},
               {"sweep: {size: [1,5MiB]}", "3:18", "ambiguous"},
               {"sweep: {x: [0,5, 1,5]}", "3:15", "ambiguous"},
               {"params: {n: 1}\n  sweep: {n: [2]}", "4:11", "both 'params' and 'sweep'"},
               {"sweep: {n: [1, 2]}\n  baseline: {k: 0}", "4:13", "nothing to compare"},
               {"zip: {n: [1, 2], k: [1]}", "3:23", "equal length"},
               {"zip: {n: [1, 1], k: [2, 2]}", "3:8", "listed twice"},
               {"cases: [{n: 1, k: 2}, {k: 2}]", "3:25", "listed twice"},
               {"zip: {n: 1}\n  cases: {k: 1}", "4:10", "not both"},
               {"sweep: {n: {from: 1, to: 9, step: 0}}", "3:14", "never ends"},
               {"sweep: {n: {from: 9, to: 1, step: 1}}", "3:14", "never ends"},
               {"sweep: {n: {from: 0, to: 9, times: 2}}", "3:14", "never ends"},
               {"sweep: {n: {from: 1, to: 9, times: 1}}", "3:14", "never ends"},
               {"sweep: {n: {from: 1, to: 9, times: 1.5}}", "3:14", "whole number"},
               {"sweep: {n: {from: 1, to: 1e18}}", "3:14", "too long"},
               {"sweep: {n: {from: 3, to: -3, step: -1}}", "3:14", "at least 0"},
               {"sweep: {x: {from: 0, to: 1}}", "3:14", "needs 'step'"},
               {"sweep: {n: {from: 0, to: 1k}, k: {from: 1, to: 1k}}", "2:3", "too many points"}});
}

TEST_CASE("mistakes in conditions and references") {
  check_cases(one_step,
              {{"where: n + 1", "3:10", "true or false"},
               {"where: label == ‘a’", "3:19", "curly"},
               {"where: time < 1ms", "3:10", "is a result"},
               {"where: method == graph", "3:20", "needs quotes"},
               {"where: \"n > 1 and nn < 2\"", "3:21", "did you mean 'n'?"},
               {"where: 'graph' == method", "3:10", "other kind of quotes"},
               {"expect: demo.time > 0", "3:11", "itself"},
               {"expect: b.time > 0\n- {id: b, plugin: demo}", "3:11", "forward reference"},
               {"inherit: b\n- {id: b, plugin: demo}", "3:12", "forward reference"},
               {"\n- {plugin: demo}", "4:3", "duplicate step id"},
               {"\n- {id: b, plugin: demo, where: dmeo.n > 1}", "4:32", "did you mean 'demo'?"},
               {"\n- {id: b, plugin: demo, params: {n: $(demo.time)}}", "4:37", "wrong unit"},
               {"\n- {id: b, plugin: demo, params: {n: $(demo.score)}}", "4:37", "floor()"}});
}

TEST_CASE("a step that cannot be read causes no errors in those that use it") {
  check_cases("", {{"steps:\n- {id: a, plugin: no}\n- {plugin: demo, inherit: a, where: a.n > 1}",
                    "2:19", "unknown plugin"}});
}

TEST_CASE("input past the limits is refused") {
  std::string bomb = "x-0: &a0 [1, 2, 3, 4, 5, 6, 7, 8, 9]\n";
  for (int i = 1; i < 12; ++i) {
    const std::string before = "*a" + std::to_string(i - 1);
    bomb += "x-" + std::to_string(i) + ": &a" + std::to_string(i) + " [" + before;
    for (int k = 0; k < 8; ++k) bomb += ", " + before;
    bomb += "]\n";
  }
  CHECK(error_in(bomb).contains("1000000 nodes"));
  CHECK(error_in("[" + std::string(1'000'001, ',')).contains("1000000 commas"));
  CHECK(error_in(std::string(scenario_size_limit + 1, '#')).contains("4 MiB"));
  CHECK(error_in(std::string(scenario_size_limit, '[')).contains("nesting"));
  CHECK(error_in("[[" + std::string(1'000'000, '"')).contains("too many"));
  std::string variables = "steps: {plugin: demo}\nvars:\n";
  for (int i = 0; i <= 5000; ++i) variables += " v" + std::to_string(i) + ": 1\n";
  CHECK(error_in(variables).contains("5000 variables"));
}

TEST_CASE("work that is repeated in many steps counts towards the limit, even if it fails") {
  const auto stops = [](const std::string& before, const std::string& keys) {
    std::string text = before + "steps:\n";
    for (int i = 0; i < 40; ++i) {
      text += "- {id: s" + std::to_string(i) + ", plugin: demo, " + keys + "}\n";
    }
    return error_in(text).ends_with("The rest of the scenario was not checked.");
  };
  CHECK(stops("", "sweep: {n: {from: 900k, to: -1, step: -1}}"));
  std::string cases = "vars:\n  many:\n";
  for (int i = 0; i < 80'000; ++i) cases += "  - n: " + std::to_string(i) + "\n";
  CHECK(stops(cases, "cases: $(vars.many)"));
}
