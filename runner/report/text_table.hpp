#pragma once

#include <string>
#include <vector>

namespace cuassay {

/// Aligned columns for a terminal. Cells may hold any bytes: they are made printable.
class TextTable {
public:
  struct Heading {
    std::string title;
    bool align_right = false;
  };

  explicit TextTable(std::vector<Heading> headings);
  void add(std::vector<std::string> cells);
  /// A line that runs across the columns, and does not widen them.
  void add_remark(std::string_view remark);
  [[nodiscard]] std::string text(std::size_t indent = 0) const;

private:
  struct Line {
    std::vector<std::string> cells;
    std::string remark;
  };

  std::vector<Heading> headings_;
  std::vector<Line> lines_;
};

/// Writes to standard output, and throws if that fails.
void print(std::string_view text);

} // namespace cuassay
