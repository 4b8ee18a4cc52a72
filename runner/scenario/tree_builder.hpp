#pragma once

#include "scenario/node.hpp"

namespace cuassay {

/// Builds nodes from a YAML parser's events, within the limits on nesting and size.
/// Anchors are numbered from 1; 0 is none.
class TreeBuilder {
public:
  TreeBuilder(NodeStore& store, Diagnostics& diagnostics)
      : store_(store), diagnostics_(diagnostics) {}

  void add_leaf(Node node, std::size_t anchor);
  void add_alias(Place place, std::size_t anchor);
  void open(Node::Kind kind, Place place, std::size_t anchor);
  void close();

  /// The top node of the latest document.
  [[nodiscard]] const Node* root() const { return root_; }
  /// The innermost list or mapping that is not closed yet.
  [[nodiscard]] const Node* innermost() const {
    return open_.empty() ? nullptr : open_.back().node;
  }

private:
  struct Open {
    Node* node;
    std::size_t anchor;
  };

  void attach(const Node& node, std::size_t anchor);
  void count(std::size_t weight, std::size_t height, Place place);
  void settle_keys(Node& mapping);

  NodeStore& store_;
  Diagnostics& diagnostics_;
  std::vector<Open> open_;
  std::vector<const Node*> anchors_;
  const Node* root_ = nullptr;
  std::size_t total_ = 0;
};

} // namespace cuassay
