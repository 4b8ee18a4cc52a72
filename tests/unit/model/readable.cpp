#include "model/readable.hpp"
#include "model/quantity.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <random>

using namespace cuassay;
using namespace std::string_view_literals;

TEST_CASE("measured values have three digits and a prefix") {
  CHECK(readable(7.0712e-6, "s") == "7.07 us");
  CHECK(readable(0.0589, "s") == "58.9 ms");
  CHECK(readable(999.7e-6, "s") == "1.00 ms");
  CHECK(readable(1234.5, "s") == "1234 s");
  CHECK(readable(2.5e-10, "s") == "0.25 ns");
  CHECK(readable(-2e-6, "s") == "-2.00 us");
  CHECK(readable(0.0, "s") == "0 s");
  CHECK(readable(3.012e12, "B/s") == "3.01 TB/s");
  CHECK(readable(1e300, "FLOP/s") == "1e+285 PFLOP/s");
  CHECK(readable(16 << 20, "B") == "16.0 MiB");
  CHECK(readable(1000, "B") == "1000 B");
  CHECK(readable(0.75, "ratio") == "75%");
  CHECK(readable(1.0, "ratio") == "100%");
  CHECK(readable(123456, "") == "123456");
  CHECK(readable(4.98812e-3, "") == "0.004988");
  CHECK(readable(700.0, "W") == "700 W");
  CHECK(readable(Value(), "s").empty());
}

TEST_CASE("parameters are shown as people type them") {
  CHECK(as_typed(16 << 20, "B") == "16MiB");
  CHECK(as_typed(256 << 20, "") == "256Mi");
  CHECK(as_typed(1'000'000, "") == "1M");
  CHECK(as_typed(1'000'001, "") == "1000001");
  CHECK(as_typed(4096, "") == "4096");
  CHECK(as_typed(0, "B") == "0");
  CHECK(as_typed(0.01, "s") == "10ms");
  CHECK(as_typed(250e-6, "s") == "250us");
  CHECK(as_typed(0.07, "ratio") == "7%");
  CHECK(as_typed(5e10, "B/s") == "50GB/s");
  CHECK(as_typed(true, "") == "true");
}

TEST_CASE("a parameter as shown reads back as the same number") {
  std::mt19937_64 random(1);
  for (int i = 0; i < 1000; ++i) {
    const auto integer = static_cast<std::int64_t>((random() % 4000) << (random() % 42));
    const double real = std::exp(std::uniform_real_distribution(-30.0, 40.0)(random));
    for (const char* unit : {"", "B", "s", "B/s", "Hz", "ratio"}) {
      for (const Value& value : {Value(integer), Value(integer * 1000), Value(real)}) {
        const std::string typed = as_typed(value, unit);
        CAPTURE(typed);
        REQUIRE(as_number(parse_quantity(typed).number) == as_number(value));
      }
    }
  }
}

TEST_CASE("printable text cannot command a terminal") {
  CHECK(printable("größe 日本 🙂") == "größe 日本 🙂");
  CHECK(printable("\x1b[2Ja\r\nb\0"sv) == R"(\x1b[2Ja\r\nb\x00)");
  CHECK(printable("\xc2\x9b|\xe2\x80\xa8") == R"(\u009b|\u2028)");
  CHECK(printable("caf\xe9 \xe6\x97") == R"(caf\xe9 \xe6\x97)");
  CHECK(printable("\xc0\xaf\xed\xa0\x80") == R"(\xc0\xaf\xed\xa0\x80)");
  CHECK(printable_lines("a\tb\r\n\x07") == "a\tb\r\n\\x07");
}
