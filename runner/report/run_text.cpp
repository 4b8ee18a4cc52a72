#include "report/run_text.hpp"

#include "evaluate/labels.hpp"
#include "model/format.hpp"
#include "report/step_table.hpp"
#include "report/text_layout.hpp"

#include <algorithm>
#include <utility>

namespace cuassay {

namespace {

constexpr std::size_t longest_reason = 6 * page_width, longest_label = 60;

bool has_several_lanes(const StepDigest& digest) {
  const Columns& columns = digest.step().columns;
  return digest.varies(columns.at(Field::host)) || digest.varies(columns.at(Field::device));
}

/// "scan: my_kernel on NVIDIA H100 with elements=16Mi"
std::string title(const StepDigest& digest) {
  const Step& step = digest.step();
  const auto is_fixed = [&](std::size_t column) {
    return !digest.varies(column) && !to_text(digest.first(column)).empty();
  };
  std::string text = step.id;
  if (step.plugin.name != step.id) text += ": " + step.plugin.name;
  if (const std::size_t gpu = step.columns.at(Field::gpu_name); is_fixed(gpu)) {
    text += " on " + to_text(digest.first(gpu));
  }
  std::string_view before = " with ";
  for (std::size_t i = 0; i < step.plugin.parameters.size(); ++i) {
    const std::size_t column = step.columns.parameter(i);
    if (!is_fixed(column)) continue;
    text.append(std::exchange(before, " "))
        .append(clipped(assignment_label(step.columns.all()[column], digest.first(column)),
                        longest_label));
  }
  return paragraph(text);
}

/// "at n=1; n=2; n=3 and 4 more"
std::string places(const StepDigest& digest, const StepDigest::Group& group) {
  const Step& step = digest.step();
  std::vector<std::string> labels;
  for (const Row& row : group.examples) {
    std::string label = point_label(step, row);
    if (has_several_lanes(digest)) {
      label +=
          (label.empty() ? "" : " on ") + lane_label(row.cells[step.columns.at(Field::host)],
                                                     row.cells[step.columns.at(Field::device)]);
    }
    if (!label.empty()) labels.push_back(clipped(label, page_width));
  }
  if (labels.empty()) return {};
  const std::size_t more = group.count - labels.size();
  return formatted("at {}{}", joined(labels, "; "),
                   more > 0 ? formatted(" and {} more", more) : "");
}

std::string reasons_text(const StepDigest& digest) {
  std::string out;
  for (const auto& [status, reasons] : digest.reasons()) {
    const bool tolerated = std::ranges::contains(digest.step().tolerate, status);
    const std::string name = formatted("{}{}", name_of(status), tolerated ? " (tolerated)" : "");
    for (const StepDigest::Group& group : reasons.groups) {
      out += paragraph(formatted("{} {}{}{}", group.count, name, group.reason.empty() ? "" : ": ",
                                 clipped(group.reason, longest_reason)),
                       2);
      if (group.count == digest.size()) continue;
      if (const std::string at = places(digest, group); !at.empty()) out += paragraph(at, 6);
    }
    if (reasons.others > 0) {
      out += paragraph(formatted("{} more {}, for other reasons: see {}.csv", reasons.others, name,
                                 digest.step().id),
                       2);
    }
  }
  return out;
}

/// The one group, if every row was skipped for the same reason.
const StepDigest::Group* sole_skip(const StepDigest& digest) {
  const auto skips = digest.reasons().find(Status::skipped);
  if (skips == digest.reasons().end()) return nullptr;
  const StepDigest::Group& group = skips->second.groups.front();
  return group.count == digest.size() ? &group : nullptr;
}

} // namespace

void RunText::add(const StepDigest& digest) {
  const StepDigest::Group* skip = sole_skip(digest);
  const bool without_gpu = skip != nullptr && skip->examples.front().for_want_of_gpu;
  if (skip == nullptr ||
      (skip->reason != skipped_.reason && !(without_gpu && skipped_.without_gpu))) {
    text_ += skipped_text();
    skipped_ = {.reason = skip != nullptr ? skip->reason : "", .without_gpu = without_gpu};
  }
  if (skip != nullptr) {
    skipped_.steps.push_back(digest.step().id);
    skipped_.rows += digest.size();
    return;
  }
  text_ += title(digest);
  if (digest.timed() > 0) text_ += step_table(digest);
  text_ += reasons_text(digest) + '\n';
}

std::string RunText::text() const {
  std::string all = text_ + skipped_text();
  if (!all.empty()) all.pop_back();
  return all;
}

std::string RunText::skipped_text() const {
  if (skipped_.steps.empty()) return {};
  const std::string reason = clipped(skipped_.reason, longest_reason);
  return paragraph(joined(skipped_.steps)) +
         paragraph(formatted("{} skipped: {}", skipped_.rows, reason), 2) + '\n';
}

} // namespace cuassay
