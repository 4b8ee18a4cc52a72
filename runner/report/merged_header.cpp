#include "report/merged_header.hpp"

namespace cuassay {

std::size_t MergedHeader::place(const Column& column) {
  std::string name = column.name;
  if (column.role != Role::field && reserved_.contains(name)) {
    name.insert(0, column.role == Role::parameter ? "params." : "metrics.");
  }
  const auto [entry, is_new] = positions_.try_emplace(name, columns_.size());
  if (is_new) columns_.push_back({.name = std::move(name)});
  return entry->second;
}

} // namespace cuassay
