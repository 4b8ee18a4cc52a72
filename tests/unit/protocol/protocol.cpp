#include "model/error.hpp"
#include "protocol/heartbeat.hpp"
#include "protocol/messages.hpp"
#include "system/process.hpp"

#include <doctest/doctest.h>

using namespace cuassay;

namespace {

template <class T>
T as_reply(const T& sent) {
  return std::get<T>(decode_reply(encode(Reply(sent))));
}

template <class T>
T as_request(const T& sent) {
  return std::get<T>(decode_request(encode(Request(sent))));
}

} // namespace

TEST_CASE("values keep their type and every bit") {
  using Limits = std::numeric_limits<std::int64_t>;
  const Values values{Value(), true,   std::int64_t{1}, Limits::min(), Limits::max(),
                      1.0,     5e-324, 0.1 + 0.2,       "1",           std::string("\n\0\"", 3)};
  const Task task = as_request(Task{values, values, "folder"});
  CHECK(task.point == values);
  CHECK(task.baseline == values);
  CHECK_FALSE(as_request(Task{values}).baseline.has_value());
  CHECK(as_request(Configure{.seed = ~std::uint64_t{0}}).seed == ~std::uint64_t{0});
}

TEST_CASE("a description arrives whole") {
  const Description sent{"name",
                         "summary",
                         {{"p", "help", "B", Type::real, 2.0, 1.0, 3.0, {"a", "b"}}},
                         {{"m", "help", "s", Type::integer, Better::higher, true}},
                         gpu_feature,
                         true,
                         "spans.csv"};
  CHECK(as_reply(sent) == sent);
}

TEST_CASE("a failure carries no timings") {
  const Record record{.status = Status::wrong, .reason = "why", .samples = {1}};
  const Record arrived = as_reply(Outcome{record}).record;
  CHECK(arrived.reason == "why");
  CHECK(arrived.samples.empty());
}

TEST_CASE("text that is not UTF-8 is repaired, and such a path is refused") {
  CHECK(as_reply(Refusal{"a\xff"}).cause == "a\uFFFD");
  CHECK_THROWS_AS(require_utf8("a\xff"), InputError);
  CHECK_NOTHROW(require_utf8("żółw\n"));
}

TEST_CASE("a reply that is not what it should be is refused") {
  CHECK_NOTHROW(decode_reply(R"([3,{"record":{"samples":[1]}}])"));
  for (const std::string line :
       {"", "[3]", "[9,{}]", "[-1,{}]", "[3,[]]", "[3,{}]", R"([3,{"record":{"samples":[]}}])",
        R"([3,{"record":{"samples":[0]}}])", R"([3,{"record":{"samples":[1e999]}}])",
        R"([3,{"record":{"samples":[1],"baseline_samples":[1,1]}}])",
        R"([3,{"record":{"samples":[1],"throttled":-1}}])",
        R"([3,{"record":{"status":"fine"}}])"}) {
    CAPTURE(line);
    CHECK_THROWS_AS(decode_reply(line), DecodeError);
  }
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  CHECK_THROWS_AS(decode_reply(deep), DecodeError);
}

TEST_CASE("lines are whole however their bytes arrive") {
  LineBuffer buffer;
  buffer.append("on");
  CHECK_FALSE(buffer.next().has_value());
  buffer.append("e\n\ntw");
  CHECK(std::string(buffer.next().value()) == "one");
  CHECK(buffer.next().value().empty());
  CHECK(buffer.size() == 2);
  buffer.append("o\n");
  CHECK(std::string(buffer.next().value()) == "two");
}

TEST_CASE("a heartbeat is shared, and changes even within one phase") {
  const Descriptor file = memory_file();
  const Heartbeat supervisor(file);
  Heartbeat worker(file);
  worker.enter(Phase::run);
  const std::uint64_t first = supervisor.beat();
  worker.enter(Phase::run);
  CHECK(supervisor.beat() != first);
  CHECK_FALSE(supervisor.has_lost_descriptor());
  worker.mark_lost_descriptor();
  CHECK(supervisor.has_lost_descriptor());
  CHECK(supervisor.phase() == Phase::run);
}
