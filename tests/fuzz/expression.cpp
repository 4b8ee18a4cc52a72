#include "expr/expression.hpp"

#include "fuzz/require.hpp"

#include <cmath>
#include <limits>

namespace {

using namespace cuassay;

// The names are a to g.
const Values values{
    std::int64_t{7}, std::numeric_limits<std::int64_t>::min(), 1e300, true, "x", std::int64_t{0},
    Value()};

Symbol resolve(std::string_view name) {
  if (name == "v") return {Type::integer, "B", {}, std::int64_t{16}, "016B"};
  if (name.size() != 1 || name[0] < 'a' || name[0] > 'g') throw InputError("unknown name");
  const auto index = static_cast<std::size_t>(name[0] - 'a');
  Symbol symbol{.type = name == "g" ? Type::real : type_of(values[index]), .reference = {0, index}};
  if (name == "c") symbol.unit = "s";
  if (name == "e") symbol.choices = {"x", "y"};
  return symbol;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const auto parse : {parse_expression, parse_interpolation}) {
    try {
      const Expression expression = parse(text, resolve);
      const Value value = evaluate(expression.tree, {&values});
      require(is_absent(value) || kind_of(type_of(value)) == kind_of(expression.tree.symbol.type),
              "a value is of the kind that was checked");
      require(std::isfinite(as_number(value).value_or(0)), "a number is finite");
    } catch (const ExpressionError& error) {
      require(error.offset <= size, "an error is inside the text");
    }
  }
  return 0;
}
