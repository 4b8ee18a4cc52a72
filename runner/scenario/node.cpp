#include "scenario/node.hpp"

#include "model/format.hpp"
#include "model/names.hpp"

#include <algorithm>

namespace cuassay {

namespace {

Mistake wrong_kind(const Node& node, std::string_view what, std::string_view wanted) {
  if (node.kind == Node::Kind::nothing) {
    return {node.place, formatted("{} has no value; to YAML, null and ~ are none either unless "
                                  "they are quoted",
                                  what)};
  }
  std::string found = node.is_list() ? "a list" : "a mapping";
  if (node.is_scalar()) {
    found = in_quotes(node.text);
    if (node.text.find_first_of(":=") != std::string::npos) {
      found += "; write NAME: VALUE, with a space after the colon";
    }
  }
  return {node.place, formatted("{} must be {}, not {}", what, wanted, found)};
}

} // namespace

const std::string& text_of(const Node& node, std::string_view what) {
  if (!node.is_scalar()) throw wrong_kind(node, what, "a single value");
  return node.text;
}

std::vector<KeyValue> entries_of(const Node& node, std::string_view what) {
  if (node.is_scalar() || node.is_list()) throw wrong_kind(node, what, "a mapping");
  std::vector<KeyValue> entries;
  for (std::size_t i = 0; i < node.children.size(); i += 2) {
    entries.push_back({node.children[i], node.children[i + 1]});
  }
  return entries;
}

std::vector<const Node*> items_of(const Node& node, std::string_view what) {
  if (node.is_scalar() || node.is_mapping()) return {&node};
  if (node.children.empty()) throw Mistake(node.place, formatted("{} is empty", what));
  return node.children;
}

Mistake unknown_key(const KeyValue& entry, std::string_view noun,
                    const std::vector<std::string>& known) {
  const std::string& key = entry.key->text;
  std::string hint = suggestion(key, known);
  if (key.contains("\u00a0")) {
    hint = "; it has a no-break space, where YAML needs an ordinary one";
  } else if (entry.value->kind == Node::Kind::nothing && !key.empty()) {
    if (key.find_first_of(":=") != std::string::npos) {
      hint = "; write NAME: VALUE, with a space after the colon";
    } else if (key.contains(')')) {
      hint = "; inside {} YAML ends a value at a comma, so quote this expression";
    } else if (key[0] >= '0' && key[0] <= '9') {
      hint = "; inside {} a comma ends a value: write 0.5 for a fraction, 1_000 for a thousand, "
             "and [1, 2] for a list";
    }
  }
  return {entry.key->place, formatted("unknown {} {}{}", noun, in_quotes(key), hint)};
}

Fields::Fields(const Node& node, std::string_view what, const std::vector<std::string>& keys,
               Diagnostics& diagnostics)
    : place_(node.place), what_(what), entries_(entries_of(node, what)), diagnostics_(diagnostics) {
  for (const KeyValue& entry : entries_) {
    if (std::ranges::contains(keys, entry.key->text)) continue;
    diagnostics.add(unknown_key(entry, "key", keys));
    hints_.push_back(suggestion(entry.key->text, keys));
  }
}

const Node* Fields::find(std::string_view key) const {
  for (const KeyValue& entry : entries_) {
    if (entry.key->text == key) return entry.value;
  }
  return nullptr;
}

const Node& Fields::required(std::string_view key) const {
  if (const Node* node = find(key)) return *node;
  const bool misspelt = std::ranges::contains(hints_, suggestion(key, {std::string(key)}));
  throw Mistake(place_, misspelt ? "" : formatted("{} needs '{}'", what_, key));
}

bool Fields::read(std::string_view key, const std::function<void(const Node&)>& reader) const {
  const Node* node = find(key);
  return node == nullptr || diagnostics_.attempt([&] { reader(*node); });
}

} // namespace cuassay
