#include "model/format.hpp"
#include "model/names.hpp"
#include "scenario/keys.hpp"
#include "scenario/readers.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

namespace cuassay {

namespace {

std::size_t leading_digits(std::string_view text) {
  return std::min(text.find_first_not_of("0123456789"), text.size());
}

bool is_whole_number(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && leading_digits(text) == text.size();
}

/// The bytes between two items on one line, if they can be told: 1 for a comma alone.
std::size_t gap_between(const Node& a, const Node& b) {
  const std::size_t end = a.place.column + a.text.size();
  const bool is_known = a.is_scalar() && !a.is_quoted && a.place.line == b.place.line;
  return is_known && b.place.column > end ? b.place.column - end : 0;
}

using Items = std::span<const Node* const>;

/// Whether only a comma stands between a whole number and more digits.
bool may_join(const Node& a, const Node& b) {
  return gap_between(a, b) == 1 && is_whole_number(a.text) && !b.is_quoted &&
         leading_digits(b.text) > 0;
}

/// 16,384 and 16,777,216 are far likelier than those lists.
bool spells_power_of_two(Items items) {
  std::string digits = items[0]->text;
  if (digits.starts_with('0') || digits.size() > 3) return false;
  for (std::size_t i = 1; i < items.size(); ++i) {
    if (!may_join(*items[i - 1], *items[i]) || leading_digits(items[i]->text) != 3) return false;
    digits += items[i]->text;
  }
  std::uint64_t number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return std::has_single_bit(number);
}

/// YAML reads [1,000] and [0,5, 1,5] as lists of two and four. [32,64,128] is just a list.
void check_commas(Items items, Type type) {
  const auto spaced = [](const Node* a, const Node* b) { return gap_between(*a, *b) > 1; };
  const bool is_mixed = std::ranges::adjacent_find(items, spaced) != items.end();
  const bool is_power = spells_power_of_two(items);
  for (std::size_t i = 1; i < items.size(); ++i) {
    if (!may_join(*items[i - 1], *items[i])) continue;
    const std::string& before = items[i - 1]->text;
    const std::string& after = items[i]->text;
    const std::string_view digits = std::string_view(after).substr(0, leading_digits(after));
    const bool is_padded = before.size() > 1 && before[0] == '0';
    const bool has_stray_zero = digits.size() > 1 && digits[0] == '0' && !is_padded;
    const bool may_be_thousands = is_mixed && before.size() <= 3 && digits.size() == 3;
    // An integer can be 1.5MiB.
    const bool is_round_part = digits != after && (digits == "5" || digits == "25");
    const bool may_be_decimal = (type == Type::real || is_round_part) &&
                                (is_mixed || items.size() == 2) && !after.contains('.');
    if (is_power || has_stray_zero || may_be_thousands || may_be_decimal) {
      throw Mistake(items[i - 1]->place,
                    formatted("{} is ambiguous: write one number as 1_000 or 0.5, and a list with "
                              "spaces, as [1, 2]",
                              in_quotes(formatted("{},{}", before, after))));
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

std::size_t text_weight(const Item& item) {
  const auto* term = std::get_if<Term>(&item);
  const auto* text = term != nullptr ? std::get_if<std::string>(&term->constant) : nullptr;
  return text != nullptr ? text->size() / sizeof(Value) : 0;
}

} // namespace

void add_item(List& list, Item item, Reading& reading) {
  reading.count_values(1 + text_weight(item), list.place);
  list.items.push_back(std::move(item));
}

List read_list(const Node& node, const Description& plugin, std::size_t index, Scope& scope) {
  const Parameter& parameter = plugin.parameters[index];
  const std::string what = "the list for " + parameter.name;
  const std::size_t mistakes = scope.diagnostics().count();
  List list{index, node.place};
  const std::vector<const Node*> items = items_of(scope.follow(node), what);
  if (is_numeric(parameter.type)) check_commas(items, parameter.type);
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
  Sequence values;
  if (list.items.size() > 1) values.reserve(list.items.size());
  // The work is counted even if it ends in a mistake, since reading goes on.
  const bool is_sound = reading.diagnostics.attempt([&] {
    for (const Item& item : list.items) {
      append_item(values, item, {}, plugin.parameters[list.parameter]);
    }
  });
  reading.count_values(values.size() - std::min(values.size(), list.items.size()), list.place);
  if (!is_sound) throw Mistake(list.place, "");
  list.values = std::make_shared<const Sequence>(std::move(values));
  list.items = std::vector<Item>();
}

std::optional<std::size_t> first_repeat(const SweepAxis& axis) {
  if (!std::ranges::all_of(axis, [](const List& list) { return list.values != nullptr; })) {
    return std::nullopt;
  }
  const Sequence& first = *axis[0].values;
  if (first.is_chain_of(std::less{})) return std::nullopt;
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
