#include "model/format.hpp"
#include "report/csv.hpp"
#include "report/markup.hpp"
#include "report/run_text.hpp"
#include "report/text_layout.hpp"
#include "report/text_table.hpp"
#include "unit/synthetic_rows.hpp"

#include <doctest/doctest.h>

#include <sstream>
#include <utility>

using namespace cuassay;
using doctest::Contains;
using synthetic::count;
using synthetic::Point;

namespace {

std::string csv(const Values& cells) {
  std::string line;
  append_csv_line(line, cells);
  return line;
}

StepDigest digest_of(const std::vector<Point>& points) {
  StepDigest digest(points.front().step());
  for (const Point& point : points) digest.add(point.row());
  return digest;
}

std::string shown(const std::vector<Point>& points) {
  RunText text;
  text.add(digest_of(points));
  return text.text();
}

std::vector<std::string> lines_of(const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

} // namespace

TEST_CASE("CSV keeps numbers exact and text as text") {
  CHECK(csv({-1, 0.1 + 0.2, Value(), true, "a b"}) == "-1,0.30000000000000004,,true,a b\n");
  CHECK(csv({"a,b", "say \"hi\"", "two\r\nlines"}) ==
        "\"a,b\",\"say \"\"hi\"\"\",\"two\r\nlines\"\n");
  CHECK(csv({"=1+1", "+1", "-O3", "@x", " =1", "\t=1,2"}) ==
        "'=1+1,'+1,'-O3,'@x,' =1,\"'\t=1,2\"\n");
  CHECK(csv({"\x1b[31m\xff"}) == "\"\\x1b[31m\\xff\"\n");

  std::string typed;
  append_typed_csv_line(typed, Values{"1.e", 2.0, 2, 1e-6, 0.5});
  CHECK(typed == "1.e,2.0,2,1e-06,0.5\n");
}

TEST_CASE("markup cannot be opened by text") {
  CHECK(escape_markup("<a b=\"c\" d='&'>\n\x01\xff") ==
        "&lt;a b=&quot;c&quot; d=&#39;&amp;&#39;&gt;&#10;\\x01\\xff");
}

TEST_CASE("columns line up whatever their cells hold") {
  TextTable table({{"name"}, {}, {"size", true}});
  table.add({"日本", "", "1"});
  table.add({"é\n", "", "12345"});
  CHECK(table.text(1) == " name   size\n 日本      1\n é\\n   12345\n");
  CHECK(clipped("日本語日本語", 8) == "日本...");
}

TEST_CASE("a short step is shown whole") {
  Step step = synthetic::step({count("size"), count("block")},
                              {{.name = "registers"}, {.name = "share", .unit = "ratio"}});
  step.has_select = true;
  const auto at = [&](int block, double time, double share) {
    return Point(step, {16 << 20, block})
        .took(time, 0.004)
        .with("bandwidth", 1e8 / time)
        .with("registers", 12)
        .with("share", share);
  };
  CHECK(shown({at(32, 400e-6, 0.5).with("converged", false),
               at(256, 100e-6, 1).with("selected", true), at(512, 200e-6, 1).with("throttled", 2),
               Point(step, {16 << 20, 2048}).ended(Status::skipped, "too many threads")}) ==
        R"(scan: made_up with size=16Mi
     block     time     ±     bandwidth                share
        32   400 us  0.4%  ?   250 GB/s  ███             50%
  *    256   100 us  0.4%     1.00 TB/s  ████████████   100%
       512   200 us  0.4%  !   500 GB/s  ██████         100%
      2048  skipped
  In every row: registers 12
  * selected (1)   ? not converged (1)   ! throttled (1)
  1 skipped: too many threads
      at size=16Mi block=2048
)");
}

TEST_CASE("speedups and lanes are shown when there are any") {
  const Step step = synthetic::step({count("n")});
  const auto at = [&](const char* host, double speedup, double low, double high) {
    return Point(step, {1})
        .took(1 / speedup)
        .on(host)
        .with("speedup", speedup)
        .with("speedup_low", low)
        .with("speedup_high", high);
  };
  const auto lines = lines_of(shown({at("one", 1.01, 0.99, 1.02), at("two", 4, 3.9, 4.1)}));
  CHECK(lines[1] == "  host    time     ±  speedup");
  CHECK(lines[2] == "  one   990 ms  0.1%   ~1.01x  ███");
  CHECK(lines[3] == "  two   250 ms  0.1%    4.00x  ████████████");
}

TEST_CASE("with several baselines the bar follows the rate, and what reads alike is given once") {
  const Step step = synthetic::step({count("n")}, {{.name = "error"}});
  const auto at = [&](int n, double rate, double speedup) {
    return Point(step, {n})
        .took(1)
        .with("bandwidth", rate)
        .with("speedup", speedup)
        .with("error", 0.25 + n * 1e-9);
  };
  const auto lines = lines_of(shown({at(1, 1e9, 1), at(2, 3e9, 3), at(3, 4e9, 1)}));
  CHECK(lines[3].c_str() == Contains("3.00 GB/s  █████████       3.00x"));
  CHECK(lines[4].c_str() == Contains("4.00 GB/s  ████████████    1.00x"));
  CHECK(lines[5] == "  In every row: error 0.25");
}

TEST_CASE("a long step is cut, but not its failures or its winner") {
  Step step = synthetic::step({count("n")});
  step.has_select = true;
  std::vector<Point> points;
  points.reserve(5000);
  for (int n = 0; n < 5000; ++n) points.push_back(Point(step, {n}).took(1));
  for (int n = 1000; n < 2000; ++n) {
    points[static_cast<std::size_t>(n)] =
        Point(step, {n}).ended(Status::wrong, formatted("element {}", n));
  }
  points[3333].with("selected", true);
  points[4444] = Point(step, {4444}).ended(Status::crashed, "signal 11");

  const std::string text = shown(points);
  CHECK(lines_of(text).size() < 60);
  for (const char* part : {"*  3333", "1 wrong: element 1000", "992 more wrong",
                           "1 crashed: signal 11\n      at n=4444"}) {
    CHECK(text.c_str() == Contains(part));
  }
}

TEST_CASE("metrics that do not fit are named") {
  std::vector<Metric> metrics;
  metrics.reserve(20);
  for (int i = 0; i < 20; ++i) metrics.push_back({.name = formatted("metric_number_{}", i)});
  for (Metric& phase : std::span(metrics).first(10)) {
    phase.is_phase = true;
    phase.better = Better::lower;
  }
  metrics.back().better = Better::lower;
  const Step step = synthetic::step({count("n")}, metrics);
  std::vector<Point> points{Point(step, {1}).took(1), Point(step, {2}).took(1)};
  for (const Metric& metric : metrics) points[0].with(metric.name, 1.0);

  const std::string text = shown(points);
  for (const std::string& line : lines_of(text)) CHECK(display_width(line) <= page_width);
  for (const Metric& metric : metrics) CHECK(text.c_str() == Contains(metric.name.c_str()));
  CHECK(lines_of(text)[1].c_str() == Contains("metric_number_19"));
}

TEST_CASE("a reason for skipping several steps is given once") {
  const Step first = synthetic::step({count("n")});
  Step second = first;
  second.id = "confirm";
  RunText text;
  for (const Step* step : {&first, &std::as_const(second)}) {
    text.add(digest_of({Point(*step, {1}).ended(Status::skipped, "no \x1b[1mGPU"),
                        Point(*step, {2}).ended(Status::skipped, "no \x1b[1mGPU")}));
  }
  CHECK(text.text() == "scan, confirm\n  4 skipped: no \\x1b[1mGPU\n");
}
