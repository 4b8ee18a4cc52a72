#include "report/chart/spans.hpp"

#include "model/error.hpp"
#include "model/format.hpp"
#include "model/quantity.hpp"

#include <algorithm>

namespace cuassay {

namespace {

/// Takes the first record off the text.
std::vector<std::string> take_record(std::string_view& csv) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  while (!csv.empty()) {
    const char c = csv.front();
    csv.remove_prefix(1);
    if (c == '"' && quoted && csv.starts_with('"')) {
      cells.back() += c;
      csv.remove_prefix(1);
    } else if (c == '"' && (quoted || cells.back().empty())) {
      quoted = !quoted;
    } else if (quoted || (c != ',' && c != '\r' && c != '\n')) {
      cells.back() += c;
    } else if (c == ',') {
      cells.emplace_back();
    } else if (c == '\n') {
      break;
    }
  }
  if (quoted) throw InputError("a quotation mark is never closed");
  return cells;
}

} // namespace

std::vector<TimeSpan> parse_spans(std::string_view csv) {
  const std::vector<std::string> header = take_record(csv);
  const auto column = [&](std::string_view name) {
    const auto found = std::ranges::find(header, name);
    if (found == header.end()) throw InputError(formatted("it has no column '{}'", name));
    return static_cast<std::size_t>(found - header.begin());
  };
  const std::size_t track = column("track"), label = column("label");
  const std::size_t start = column("start"), end = column("end");
  const auto seconds = [](const std::string& cell) {
    return *as_number(parse_quantity(cell).number);
  };

  std::vector<TimeSpan> spans;
  while (!csv.empty()) {
    const std::vector<std::string> cells = take_record(csv);
    if (cells.size() == 1 && cells[0].empty()) continue;
    if (cells.size() != header.size()) {
      throw InputError(formatted("row {} has {}, and the header {}", spans.size() + 1,
                                 counted(cells.size(), "cell"), header.size()));
    }
    spans.push_back({cells[track], cells[label], seconds(cells[start]), seconds(cells[end])});
    if (spans.back().end < spans.back().start) {
      throw InputError(formatted("row {} ends before it starts", spans.size()));
    }
  }
  if (spans.empty()) throw InputError("it has no rows");
  return spans;
}

} // namespace cuassay
