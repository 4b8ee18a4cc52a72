#pragma once

#include "scenario/diagnostics.hpp"

#include <deque>
#include <span>

namespace cuassay {

struct Node;

struct KeyValue {
  const Node* key;
  const Node* value;
};

/// A piece of YAML. Scalars stay text, an alias is the node that it names, and `<<` is merged.
struct Node {
  enum class Kind : std::uint8_t { nothing, scalar, list, mapping };

  Kind kind = Kind::nothing;
  bool is_quoted = false;
  std::uint8_t height = 0;  ///< Levels of nesting in it.
  std::uint32_t weight = 1; ///< Nodes in it once aliases are expanded.
  Place place;
  std::string text;
  std::vector<const Node*> children; ///< A list's items, or a mapping's keys and values in turn.

  [[nodiscard]] bool is_scalar() const { return kind == Kind::scalar; }
  [[nodiscard]] bool is_list() const { return kind == Kind::list; }
  [[nodiscard]] bool is_mapping() const { return kind == Kind::mapping; }
};

/// Owns nodes, and never moves them.
using NodeStore = std::deque<Node>;

/// A key of the scenario language.
struct Key {
  std::string_view name, help;
};

/// These throw a Mistake that calls the node `what` if it is of another kind.
const std::string& text_of(const Node& node, std::string_view what);
/// Nothing at all counts as an empty mapping.
std::vector<KeyValue> entries_of(const Node& node, std::string_view what);
/// A lone value counts as a list of one. An empty list is a mistake.
std::vector<const Node*> items_of(const Node& node, std::string_view what);

/// The mistake of a key that is none of `known`; `noun` is "key" or "parameter", for example.
Mistake unknown_key(const KeyValue& entry, std::string_view noun,
                    const std::vector<std::string>& known);

/// A mapping with fixed keys. Any other key is reported.
class Fields {
public:
  Fields(const Node& node, std::string_view what, const std::vector<std::string>& keys,
         Diagnostics& diagnostics);

  [[nodiscard]] const Node* find(std::string_view key) const;
  /// Throws a Mistake if the key is not there.
  [[nodiscard]] const Node& required(std::string_view key) const;
  /// Calls `reader` if the key is there, and collects any Mistake. True if there was none.
  bool read(std::string_view key, const std::function<void(const Node&)>& reader) const;

private:
  Place place_;
  std::string what_;
  std::vector<KeyValue> entries_;
  std::vector<std::string> hints_; ///< What was suggested for unknown keys.
  Diagnostics& diagnostics_;
};

} // namespace cuassay
