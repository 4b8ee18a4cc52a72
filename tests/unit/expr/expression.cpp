#include "expr/expression.hpp"

#include <doctest/doctest.h>

#include <random>

using namespace cuassay;

namespace {

const Values row{std::int64_t{6}, 2e-3, "graph", Value(), std::int64_t{0}};

Symbol resolve(std::string_view name) {
  if (name == "n") return {.type = Type::integer, .reference = {0, 0}};
  if (name == "time") return {.type = Type::real, .unit = "s", .reference = {0, 1}};
  if (name == "method") return {Type::text, "", {"stream", "graph"}, {}, "", {0, 2}};
  if (name == "gap") return {.type = Type::real, .reference = {0, 3}};
  if (name == "laps") return {.type = Type::integer, .unit = "msec", .reference = {0, 0}};
  if (name == "zero") return {.type = Type::integer, .reference = {0, 4}};
  if (name == "vars.code") return {Type::integer, "", {}, std::int64_t{7}, "007"};
  throw InputError("unknown name");
}

/// The value as text, or "OFFSET: cause".
std::string outcome(const std::string& text, decltype(parse_expression)& parse = parse_expression) {
  try {
    return to_text(evaluate(parse(text, resolve).tree, {&row}));
  } catch (const ExpressionError& error) {
    return std::to_string(error.offset) + ": " + error.what();
  }
}

using Cases = std::vector<std::pair<std::string, std::string>>;

/// Text with only the brackets that precedence needs, and its value worked out apart.
struct Sample {
  std::string text;
  std::int64_t value;
  int level;
};

Sample random_sample(std::mt19937& random, int depth) {
  if (depth == 0 || random() % 5 == 0) {
    const auto digit = static_cast<std::int64_t>(random() % 10);
    return digit == 6 ? Sample{"n", 6, 3} : Sample{std::to_string(digit), digit, 3};
  }
  const Sample a = random_sample(random, depth - 1);
  const Sample b = random_sample(random, depth - 1);
  const auto side = [](const Sample& s, int least) {
    return s.level < least ? "(" + s.text + ")" : s.text;
  };
  switch (random() % 7) {
  case 0: return {side(a, 1) + " + " + side(b, 2), a.value + b.value, 1};
  case 1: return {side(a, 1) + "-" + side(b, 2), a.value - b.value, 1};
  case 2: return {side(a, 2) + "*" + side(b, 3), a.value * b.value, 2};
  case 3: return {side(a, 2) + " % 7", a.value % 7, 2};
  case 4: return {"-" + side(a, 3), -a.value, 3};
  case 5: return {"abs(" + a.text + ")", std::abs(a.value), 3};
  default: return {"max(" + a.text + "," + b.text + ")", std::max(a.value, b.value), 3};
  }
}

} // namespace

TEST_CASE("expressions give their values") {
  for (const auto& [text, value] : Cases{
           {"1 + 2 * 3", "7"},
           {"7 / 2", "3.5"},
           {"floor(7 / 2) + ceil(-0.5)", "3"},
           {"laps < 7 and laps > 90% * laps", "true"},
           {"min(n, 4, 5)", "4"},
           {"max(1,300/n) + min(n*100,512) + min(16, 384)", "578"},
           {"9007199254740993 / 1 > 9007199254740992", "true"},
           {"0.1 * 3 == 0.3 and 0.1 * 3 <= 0.3 and not 0.1 * 3 > 0.3", "true"},
           {"1.00000000000001 > 1 and 1e-300 != 0", "true"},
           {"floor(4.35 * 100) + ceil(7% * 100)", "442"},
           {"floor(1e15 - 0.25)", "999999999999999"},
           {"0.6 % 0.2 + 0.75 % 0.5", "0.25"},
           {"n%4", "2"},
           {"10 % 4 + 10%4", "4"},
           {"50% * n", "3"},
           {"n > 50% and n < 700 %", "true"},
           {"16 MiB / 1ms > 16GB/s", "true"},
           {"time < 2.5ms and time > 1e-3", "true"},
           {"not n == 6 or TRUE", "true"},
           {"method == 'Graph' and \"stream\" != method", "true"},
           {"$(n) == 6.0", "true"},
           {"zero == 0 or n / zero > 1", "true"},
           {"vars.code == 7 or n / (vars.code - 7) > 1", "true"},
       }) {
    CAPTURE(text);
    CHECK(outcome(text) == value);
  }
}

TEST_CASE("an absent value gives none, unless the rest decides") {
  CHECK(outcome("gap + 1 > 0").empty());
  CHECK(outcome("not gap > 0 and true").empty());
  CHECK(outcome("gap > 0 or n == 6") == "true");
  CHECK(outcome("gap > 0 and n == 5") == "false");
}

TEST_CASE("errors give their place and cause") {
  for (const auto& [text, start] : Cases{
           {"n / zero", "2: division by zero"},
           {"gap % 0", "4: division by zero"},
           {"9223372036854775807 + n", "20: integer overflow"},
           {"(-9223372036854775807 - 1) / -1", "27: integer overflow"},
           {"1e308 * 10.5", "6: overflow"},
           {"n = 6", "2: write '=='"},
           {"n > 1 && n < 9", "6: write 'and'"},
           {"n≥1", "1: write '>='"},
           {"n\u00a0> 1", "1: this is a no-break space"},
           {"1 < n < 9", "6: comparisons do not chain"},
           {"n + method", "4: '+' needs a number"},
           {"n and true", "0: 'and' needs true or false"},
           {"n == 'six'", "5: cannot compare a number with text"},
           {"time < 5GB/s", "7: '<' cannot mix the units s and B/s"},
           {"method == 'grahp'", "10: unknown choice 'grahp'; did you mean 'graph'?"},
           {"method == 'graph", "10: this quote is never closed"},
           {"flor(n)", "0: unknown function 'flor'; did you mean 'floor'?"},
           {"min(16,384, n)", "6: this comma is ambiguous"},
           {"min(n * 1,000, 4Mi)", "9: this comma is ambiguous"},
           {"laps < 2ms", "7: '<' cannot mix the unit s with the label 'msec'"},
           {"laps >= 90%", "8: '>=' cannot mix the unit ratio"},
           {"min(n)", "0: 'min' takes two"},
           {"min(n", "5: a bracket is not closed"},
           {"n +", "3: expected a value"},
           {"n > 0,5", "5: expected an operator"},
           {"1 + other", "4: unknown name"},
           {std::string(100, '(') + "1", "64: this is nested too deeply"},
       }) {
    CAPTURE(text);
    CHECK(outcome(text).substr(0, start.size()) == start);
  }
}

TEST_CASE("interpolation joins text, and a variable keeps its spelling there") {
  CHECK(outcome("$(method)/n$(n + 1).bin", parse_interpolation) == "graph/n7.bin");
  CHECK(outcome("id-$(vars.code)", parse_interpolation) == "id-007");
  CHECK(outcome("$$(n) $${n} $5 $(')')", parse_interpolation) == "$(n) ${n} $5 )");
  CHECK(outcome("a${n}", parse_interpolation).starts_with("1: write $(...)"));
  CHECK(parse_interpolation("$(n)", resolve).tree.symbol.type == Type::integer);
}

TEST_CASE("random arithmetic agrees with the compiler's") {
  std::mt19937 random(1);
  for (int i = 0; i < 3000; ++i) {
    const Sample sample = random_sample(random, 4);
    CAPTURE(sample.text);
    REQUIRE(outcome(sample.text) == std::to_string(sample.value));
  }
}
