#include "scenario/tree_builder.hpp"

#include "model/format.hpp"
#include "model/names.hpp"
#include "scenario/yaml.hpp"

#include <algorithm>
#include <unordered_map>

namespace cuassay {

namespace {

/// Long text counts as several nodes, so that aliases cannot multiply it without bound.
constexpr std::size_t bytes_per_node = 64;

} // namespace

void TreeBuilder::add_leaf(Node node, std::size_t anchor) {
  const Node* parent = innermost();
  // The parser places a missing value at whatever comes next.
  if (!node.is_scalar() && parent != nullptr && parent->is_mapping() &&
      parent->children.size() % 2 == 1) {
    node.place = parent->children.back()->place;
  }
  node.weight = 1 + node.text.size() / bytes_per_node;
  count(node.weight, 0, node.place);
  attach(store_.emplace_back(std::move(node)), anchor);
}

void TreeBuilder::add_alias(Place place, std::size_t anchor) {
  const Node* node = anchor < anchors_.size() ? anchors_[anchor] : nullptr;
  if (node == nullptr) throw Mistake(place, "this alias is inside the very thing that it names");
  count(node->weight, node->height, place);
  attach(*node, 0);
}

void TreeBuilder::open(Node::Kind kind, Place place, std::size_t anchor) {
  count(1, 1, place);
  open_.push_back({&store_.emplace_back(Node{.kind = kind, .height = 1, .place = place}), anchor});
}

void TreeBuilder::close() {
  const Open last = open_.back();
  open_.pop_back();
  if (last.node->is_mapping()) settle_keys(*last.node);
  attach(*last.node, last.anchor);
}

void TreeBuilder::attach(const Node& node, std::size_t anchor) {
  if (anchor != 0) {
    anchors_.resize(std::max(anchors_.size(), anchor + 1));
    anchors_[anchor] = &node;
  }
  if (open_.empty()) {
    root_ = &node;
    return;
  }
  Node& parent = *open_.back().node;
  parent.children.push_back(&node);
  parent.weight += node.weight;
  parent.height = std::max<std::uint8_t>(parent.height, node.height + 1);
}

void TreeBuilder::count(std::size_t weight, std::size_t height, Place place) {
  if (open_.size() + height > nesting_limit) {
    throw Mistake(place, formatted("this is nested more than {} levels deep", nesting_limit));
  }
  total_ += weight;
  if (total_ > node_limit) {
    throw Mistake(
        place,
        formatted("the file holds more than {} nodes once its aliases are expanded", node_limit));
  }
}

/// Drops keys that are repeated or are not text, and puts merged entries where their `<<` was.
void TreeBuilder::settle_keys(Node& mapping) {
  std::unordered_map<std::string_view, const Node*> keys;
  std::vector<KeyValue> own;
  for (const KeyValue& entry : entries_of(mapping, "")) {
    if (!entry.key->is_scalar()) {
      diagnostics_.add(entry.key->place, "a key must be a name; an expression is written $(...)");
    } else if (const auto [first, is_new] = keys.emplace(entry.key->text, entry.key); is_new) {
      own.push_back(entry);
    } else {
      diagnostics_.add(entry.key->place,
                       formatted("duplicate key {}; the first is on line {}",
                                 in_quotes(entry.key->text), first->second->place.line + 1));
    }
  }
  mapping.children.clear();
  const auto keep = [&](const KeyValue& entry) {
    mapping.children.insert(mapping.children.end(), {entry.key, entry.value});
  };
  for (const KeyValue& entry : own) {
    if (entry.key->text != "<<" || entry.key->is_quoted) {
      keep(entry);
      continue;
    }
    diagnostics_.attempt([&] {
      for (const Node* source : items_of(*entry.value, "'<<'")) {
        for (const KeyValue& merged : entries_of(*source, "what '<<' merges")) {
          if (keys.emplace(merged.key->text, merged.key).second) keep(merged);
        }
      }
    });
  }
}

} // namespace cuassay
