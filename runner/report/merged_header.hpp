#pragma once

#include "model/row.hpp"

#include <map>
#include <set>

namespace cuassay {

/// The header of a CSV file whose rows come from different plugins, lined up by name.
class MergedHeader {
public:
  /// `reserved` are the file's own columns. A parameter or metric of the same name becomes
  /// `params.NAME` or `metrics.NAME`, which nothing else can be called.
  explicit MergedHeader(std::set<std::string> reserved) : reserved_(std::move(reserved)) {}

  /// The column's position, which is the next one if its name is new.
  std::size_t place(const Column& column);
  std::size_t place_own(std::string_view name) { return place({.name = std::string(name)}); }

  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }

private:
  std::set<std::string> reserved_;
  std::map<std::string, std::size_t> positions_;
  std::vector<Column> columns_;
};

} // namespace cuassay
