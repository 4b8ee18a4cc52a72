#include "model/quantity.hpp"

#include "fuzz/require.hpp"
#include "model/error.hpp"
#include "model/readable.hpp"

#include <cmath>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace cuassay;
  Quantity quantity;
  try {
    quantity = parse_quantity({reinterpret_cast<const char*>(data), size});
  } catch (const InputError&) {
    return 0;
  }
  const double number = as_number(quantity.number).value();
  require(std::isfinite(number), "a quantity is finite");
  require(as_number(parse_quantity(to_text(quantity.number)).number) == number,
          "its exact text reads back");
  require(as_number(parse_quantity(as_typed(quantity.number, quantity.unit)).number) == number,
          "its text for people reads back");
  return 0;
}
