#include "model/quantity.hpp"

#include "model/error.hpp"
#include "model/names.hpp"

#include <doctest/doctest.h>

#include <bit>
#include <cmath>
#include <random>

using namespace cuassay;

namespace {

void check_reads(const std::string& text, const Value& number, const std::string& unit = "") {
  CAPTURE(text);
  const Quantity quantity = parse_quantity(text);
  CHECK(to_text(quantity.number) == to_text(number));
  CHECK(type_of(quantity.number) == type_of(number));
  CHECK(quantity.unit == unit);
}

Value whole(std::int64_t number) { return number; }

} // namespace

TEST_CASE("quantities are read as people type them") {
  for (const char* text : {"1e6", "1_000_000", "1M", "1000k", "+1000000.0", " 1E+6 ", "0.001G"}) {
    check_reads(text, whole(1'000'000));
  }
  check_reads("010", whole(10));
  check_reads("-0", whole(0));
  check_reads("1.5Ki", whole(1536));
  check_reads("16MiB", whole(16 << 20), "B");
  check_reads("16 MB", whole(16'000'000), "B");
  check_reads("16\u00a0MiB", whole(16 << 20), "B");
  check_reads("50GB/s", whole(50'000'000'000), "B/s");
  check_reads("2min", whole(120), "s");
  check_reads("0.5%", 0.005, "ratio");
  check_reads("10ms", 0.01, "s");
  for (const char* text : {"250us", "250µs", "250μs", ".25 ms"}) check_reads(text, 250e-6, "s");
}

TEST_CASE("an integer that does not fit becomes a real, and never wraps") {
  check_reads("9223372036854775807", whole(INT64_MAX));
  check_reads("-9223372036854775808", whole(INT64_MIN));
  check_reads("9223372036854775808", 0x1p63);
  check_reads("16384Pi", 0x1p64);
}

TEST_CASE("what is not a quantity is refused") {
  for (const char* text :
       {"",   "-",     ".",    "e5",  "1e",  "0,5",   "1,000",  "1 000", "1__0", "1_",
        "_1", "1.2.3", "0x10", "nan", "inf", "1e999", "1e-999", "4K",    "16mb", "1 m"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(parse_quantity(text), InputError);
  }
}

TEST_CASE("every finite number reads back from its exact text") {
  std::mt19937_64 random(1);
  for (int i = 0; i < 5000; ++i) {
    const auto integer = static_cast<std::int64_t>(random()) >> (i % 64);
    check_reads(to_text(integer), integer);
    const auto real = std::bit_cast<double>(random());
    if (std::isnormal(real)) CHECK(as_number(parse_quantity(to_text(real)).number) == real);
  }
}

TEST_CASE("a prefix scales exactly, with one rounding at most") {
  std::mt19937_64 random(2);
  for (int i = 0; i < 2000; ++i) {
    const auto n = static_cast<std::int64_t>(random() % 1'000'000);
    const std::string digits = std::to_string(n);
    check_reads(digits + "GiB", n << 30, "B");
    check_reads(digits + " T", n * 1'000'000'000'000);
    CHECK(as_number(parse_quantity(digits + "us").number) == std::stod(digits + "e-6"));
  }
}

TEST_CASE("names") {
  CHECK(is_valid_name("block_size2"));
  for (const char* name : {"", "2a", "_a", "Scan", "a-b", "a/b", "größe"}) {
    CHECK_FALSE(is_valid_name(name));
  }
  CHECK_FALSE(is_valid_name(std::string(65, 'a')));
}

TEST_CASE("a suggestion is the nearest name, or else all of them") {
  const std::vector<std::string> known{"sweep", "steps", "block_size", "n"};
  CHECK(suggestion("sweap", known) == "; did you mean 'sweep'?");
  CHECK(suggestion("setps", known) == "; did you mean 'steps'?");
  CHECK(suggestion("N", known) == "; did you mean 'n'?");
  CHECK(suggestion("block", known) == "; did you mean 'block_size'?");
  CHECK(suggestion("q", known) == "; expected one of: sweep, steps, block_size, n");
  CHECK(suggestion("q", {}).empty());
}
