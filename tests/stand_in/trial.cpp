#include "recording_runtime.hpp"

#include <chrono>
#include <cuassay/cuda/trial.hpp>
#include <doctest/doctest.h>
#include <set>
#include <thread>
#include <utility>

namespace {

using Names = std::set<std::string>;

struct Outcome {
  Names tried;
  std::string chosen;
};

/// All but the one named "quick" are slow.
Outcome choose(const Names& names, const std::string& key) {
  const cuassay_host host{.size = sizeof host,
                          .stream = [](const cuassay_host*) -> void* { return stand_in::stream(); },
                          .log = [](const cuassay_host*, const char*) {}};
  Names ran;
  std::vector<cuassay::Candidate> candidates;
  for (const std::string& name : names) {
    const auto enqueue = [&ran, name] {
      ran.insert(name);
      if (name != "quick") std::this_thread::sleep_for(std::chrono::milliseconds(2));
    };
    candidates.push_back({name, enqueue});
  }
  const std::function<void()> winner = cuassay::fastest(cuassay::Run(host), candidates, key);
  const Names tried = std::exchange(ran, {});
  winner();
  REQUIRE(ran.size() == 1);
  return {tried, *ran.begin()};
}

} // namespace

TEST_CASE("trials are held once for each key, and their choice stands") {
  const Names names{"a", "quick", "z"};
  const Outcome first = choose(names, "point");
  CHECK(first.tried == names);
  CHECK(first.chosen == "quick");
  CHECK(choose(names, "baseline").tried == names);
  const Outcome again = choose(names, "point");
  CHECK(again.tried.empty());
  CHECK(again.chosen == first.chosen);
}

TEST_CASE("other candidates get their own trials, and a lone one none") {
  CHECK(choose({"a", "b"}, "key").tried == Names{"a", "b"});
  CHECK(choose({"a", "c"}, "key").tried == Names{"a", "c"});
  CHECK(choose({"a"}, "key").tried.empty());
}
