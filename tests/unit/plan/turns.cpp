#include "plan/turns.hpp"

#include "unit/sample_scenario.hpp"

#include <doctest/doctest.h>

#include <map>
#include <ranges>

using namespace cuassay;

namespace {

using Points = std::vector<std::uint32_t>;
/// By point and repeat.
using Records = std::map<std::pair<std::size_t, std::uint32_t>, Status>;

const std::string plain = "sweep: {n: {from: 0, to: 4}}";
/// Points 3, 4 and 5 are the baselines of 0, 1 and 2.
const std::string grouped =
    "sweep: {method: [graph, stream], n: [1, 2, 3]}, baseline: {method: stream}";

struct Asked {
  Share share;
  std::uint32_t repeat = 0;
  bool retry = false;
};

Turns turns(const std::string& keys, const Records& records = {}, Asked asked = {}) {
  const Scenario scenario = sample::read("steps: {plugin: demo, " + keys + "}");
  return plan_turns(StepPlan(scenario.steps[0]), asked.share, asked.repeat, asked.retry,
                    [&](std::size_t point, std::uint32_t repeat) {
                      const auto found = records.find({point, repeat});
                      return found == records.end() ? std::nullopt : std::optional(found->second);
                    });
}

/// What a lane does alone.
Points pending(const std::string& keys, const Records& records = {}, Asked asked = {}) {
  Turns lane = turns(keys, records, asked);
  drop_idle_rounds({&lane, 1});
  return lane | std::views::transform(&Turn::point) | std::ranges::to<Points>();
}

} // namespace

TEST_CASE("a point with a record is done, unless it failed and is to be retried") {
  CHECK(pending(plain) == Points{0, 1, 2, 3, 4});
  const Records records{{{0, 0}, Status::ok}, {{1, 0}, Status::crashed}, {{3, 0}, Status::skipped}};
  CHECK(pending(plain, records) == Points{2, 4});
  CHECK(pending(plain, records, {.retry = true}) == Points{1, 2, 4});
}

TEST_CASE("a repeat follows only one that was ok") {
  const Records records{{{0, 0}, Status::ok}, {{1, 0}, Status::wrong}, {{2, 0}, Status::ok},
                        {{2, 1}, Status::ok}, {{3, 0}, Status::ok},    {{3, 1}, Status::timeout}};
  CHECK(pending(plain, records, {.repeat = 1}) == Points{0});
  CHECK(pending(plain, records, {.repeat = 1, .retry = true}) == Points{0, 3});
  CHECK(pending(plain, records, {.repeat = 2}) == Points{2});
}

TEST_CASE("a baseline comes before the rest of its group, and only once") {
  CHECK(pending(grouped) == Points{3, 0, 4, 1, 5, 2});
  CHECK(pending(grouped, {{{3, 0}, Status::ok}, {{1, 0}, Status::ok}}) == Points{0, 4, 5, 2});
}

TEST_CASE("shares divide the groups, and split none") {
  CHECK(pending(plain, {}, {.share = {0, 2}}) == Points{0, 2, 4});
  CHECK(pending(plain, {}, {.share = {1, 2}}) == Points{1, 3});
  CHECK(pending(grouped, {}, {.share = {0, 2}}) == Points{3, 0, 5, 2});
  CHECK(pending(grouped, {}, {.share = {1, 2}}) == Points{4, 1});
  CHECK(pending(grouped, {}, {.share = {3, 4}}).empty());
}

TEST_CASE("lanes in lockstep keep each round in which one of them measures") {
  const Records behind{{{0, 0}, Status::ok}, {{3, 0}, Status::ok}, {{4, 0}, Status::ok}};
  const Records ahead{{{0, 0}, Status::ok},
                      {{1, 0}, Status::ok},
                      {{2, 0}, Status::skipped},
                      {{3, 0}, Status::wrong}};
  std::vector lanes{turns(plain, behind), turns(plain, ahead),
                    turns("sweep: {n: [7, 8]}", {{{0, 0}, Status::ok}, {{1, 0}, Status::ok}}),
                    Turns{}};
  drop_idle_rounds(lanes);
  CHECK(lanes[0] == Turns{{1, Duty::measure}, {2, Duty::measure}, {4, Duty::accompany}});
  CHECK(lanes[1] == Turns{{1, Duty::accompany}, {2, Duty::sit_out}, {4, Duty::measure}});
  CHECK(lanes[2] == Turns{{1, Duty::accompany}});
  CHECK(lanes[3].empty());
}
