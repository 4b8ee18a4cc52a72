#include "scenario/term.hpp"

#include "model/format.hpp"
#include "model/readable.hpp"
#include "scenario/convert.hpp"

namespace cuassay {

namespace {

std::string where_clause(const Term& term, const Tables& tables) {
  return uses_of(term).empty() ? "" : " (with " + names_and_values(term, tables) + ")";
}

} // namespace

NoValue::NoValue(Place at, const Use& use)
    : Mistake(at, use.name + " has no value"), of_device(use.reference.table == device_table) {}

const std::vector<Use>& uses_of(const Term& term) {
  static const std::vector<Use> none;
  return term.expression ? term.expression->uses : none;
}

Value value_of(const Term& term, const Tables& tables) {
  if (!term.expression) return term.constant;
  Value value;
  try {
    value = evaluate(term.expression->tree, tables);
  } catch (const ExpressionError& error) {
    throw mistake_at(term.place, term.expression->text,
                     {error.offset, error.what() + where_clause(term, tables)});
  }
  if (!is_absent(value)) return value;
  for (const Use& use : uses_of(term)) {
    if (is_absent(look_up(tables, use.reference))) throw NoValue(term.place, use);
  }
  throw Mistake(term.place, "this has no value");
}

Value value_of(const Term& term, const Tables& tables, const Parameter& parameter) {
  if (!term.expression) return term.constant;
  try {
    return fit_value(value_of(term, tables), parameter);
  } catch (const InputError& error) {
    throw Mistake(term.place, error.what() + where_clause(term, tables));
  }
}

std::string names_and_values(const Term& term, const Tables& tables) {
  std::vector<std::string> parts;
  for (const Use& use : uses_of(term)) {
    const Value& value = look_up(tables, use.reference);
    const bool is_real = type_of(value) == Type::real;
    parts.push_back(is_absent(value) ? use.name + " empty"
                                     : use.name + " = " +
                                           printable(is_real ? readable(value, use.unit)
                                                             : as_typed(value, use.unit)));
  }
  return joined(parts);
}

Mistake mistake_at(Place place, std::string_view text, const ExpressionError& error) {
  return {place, error.what(), std::string(text.substr(0, error.offset))};
}

} // namespace cuassay
