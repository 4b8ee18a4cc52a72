#include "model/format.hpp"
#include "model/names.hpp"
#include "scenario/keys.hpp"
#include "scenario/readers.hpp"

#include <algorithm>

namespace cuassay {

namespace {

std::size_t leading_digits(std::string_view text) {
  return std::min(text.find_first_not_of("0123456789"), text.size());
}

bool is_whole_number(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && leading_digits(text) == text.size();
}

/// Whether only a comma stands between two items.
bool are_tight(const Node& a, const Node& b) {
  return a.is_scalar() && b.is_scalar() && !a.is_quoted && !b.is_quoted &&
         a.place.line == b.place.line && a.place.column + a.text.size() + 1 == b.place.column;
}

/// YAML reads [1,000] and [0,5, 1,5] as lists of two and four. [32,64,128] is just a list.
void check_commas(const std::vector<const Node*>& items, Type type) {
  const auto spaced = [](const Node* a, const Node* b) {
    return a->place.line == b->place.line && a->place < b->place && !are_tight(*a, *b);
  };
  const bool is_mixed = std::ranges::adjacent_find(items, spaced) != items.end();
  for (std::size_t i = 1; i < items.size(); ++i) {
    const Node& a = *items[i - 1];
    const Node& b = *items[i];
    if (!are_tight(a, b) || !is_whole_number(a.text) || leading_digits(b.text) == 0) continue;
    const bool may_be_thousands = is_mixed && a.text.size() <= 3 && leading_digits(b.text) == 3;
    const bool may_be_decimal = type == Type::real && (is_mixed || items.size() == 2) &&
                                b.text.find('.') == std::string::npos;
    if (is_digit_group(a.text, b.text) || may_be_thousands || may_be_decimal) {
      throw Mistake(a.place, formatted("{} is ambiguous: for one number write 1_000 or 0.5, and "
                                       "for two put a space after the comma",
                                       in_quotes(a.text + "," + b.text)));
    }
  }
}

std::shared_ptr<const Range> read_range(const Node& node, const Parameter& parameter,
                                        Scope& scope) {
  if (!is_numeric(parameter.type)) {
    throw Mistake(node.place, parameter.name + " is not a number, so it has no range; give a list");
  }
  const std::size_t mistakes = scope.diagnostics().count();
  const Fields fields(node, "a range", names_in(range_keys), scope.diagnostics());
  Range range{.is_geometric = fields.find("times") != nullptr, .place = node.place};
  const auto read = [&](std::string_view key, Term& term, const Parameter& kind) {
    scope.diagnostics().attempt(
        [&] { term = scope.term(fields.required(key), kind, Context::axis); });
  };
  read("from", range.from, parameter);
  read("to", range.to, range_end(parameter));
  const bool has_step = fields.find("step") != nullptr;
  if (range.is_geometric && has_step) {
    throw Mistake(node.place, "a range takes 'step' or 'times', not both");
  }
  if (range.is_geometric || has_step || parameter.type == Type::real) {
    read(range.is_geometric ? "times" : "step", range.by,
         range_stride(parameter, range.is_geometric));
  } else {
    range.by.constant = std::int64_t{1};
  }
  if (scope.diagnostics().count() > mistakes) throw Mistake(node.place, "");
  return std::make_shared<const Range>(std::move(range));
}

void count_values(std::size_t count, Place place, Reading& reading) {
  reading.values += count;
  if (reading.values <= value_limit) return;
  reading.diagnostics.add(
      place, formatted("the scenario is too large: a run has at most {} points", point_limit));
  reading.diagnostics.throw_if_any();
}

std::size_t text_weight(const Item& item) {
  const auto* term = std::get_if<Term>(&item);
  const auto* text = term != nullptr ? std::get_if<std::string>(&term->constant) : nullptr;
  return text != nullptr ? text->size() / sizeof(Value) : 0;
}

} // namespace

bool is_digit_group(std::string_view before, std::string_view after) {
  return is_whole_number(before) && before.size() <= 3 && leading_digits(after) == 3 &&
         after[0] == '0' && (before[0] != '0' || before.size() == 1 || after == "000");
}

void add_item(List& list, Item item, Reading& reading) {
  count_values(text_weight(item), list.place, reading);
  list.items.push_back(std::move(item));
}

List read_list(const Node& node, const Description& plugin, std::size_t index, Scope& scope) {
  const Parameter& parameter = plugin.parameters[index];
  const std::string what = "the list for " + parameter.name;
  const std::size_t mistakes = scope.diagnostics().count();
  List list{index, node.place};
  const std::vector<const Node*> items = items_of(scope.follow(node), what);
  if (is_numeric(parameter.type)) check_commas(items, parameter.type);
  count_values(items.size(), list.place, scope.reading());
  list.items.reserve(items.size());
  for (const Node* written : items) {
    scope.diagnostics().attempt([&] {
      const Node& item = scope.follow(*written);
      add_item(list,
               item.is_mapping() ? Item(read_range(item, parameter, scope))
                                 : Item(scope.term(*written, parameter, Context::axis)),
               scope.reading());
    });
  }
  if (scope.diagnostics().count() > mistakes) throw Mistake(node.place, "");
  settle_list(list, plugin, scope.reading());
  return list;
}

void settle_list(List& list, const Description& plugin, Reading& reading) {
  if (!std::ranges::all_of(list.items, [](const Item& item) { return uses_in(item).empty(); })) {
    return;
  }
  Values values;
  if (list.items.size() > 1) values.reserve(list.items.size());
  for (const Item& item : list.items) {
    append_item(values, item, {}, plugin.parameters[list.parameter]);
  }
  count_values(values.size() - list.items.size(), list.place, reading);
  list.values = std::make_shared<const Values>(std::move(values));
  list.items = std::vector<Item>();
}

std::optional<std::size_t> first_repeat(const SweepAxis& axis) {
  if (!std::ranges::all_of(axis, [](const List& list) { return list.values != nullptr; })) {
    return std::nullopt;
  }
  const Values& first = *axis[0].values;
  if (std::ranges::adjacent_find(first, std::greater_equal{}) == first.end()) return std::nullopt;
  std::vector<std::pair<std::uint64_t, std::size_t>> hashes(first.size());
  for (std::size_t i = 0; i < first.size(); ++i) {
    hashes[i].second = i;
    for (const List& list : axis) hashes[i].first = quick_hash((*list.values)[i], hashes[i].first);
  }
  std::ranges::sort(hashes);
  std::size_t repeat = first.size();
  for (std::size_t i = 1; i < hashes.size(); ++i) {
    if (hashes[i].first == hashes[i - 1].first) repeat = std::min(repeat, hashes[i].second);
  }
  return repeat < first.size() ? std::optional(repeat) : std::nullopt;
}

} // namespace cuassay
