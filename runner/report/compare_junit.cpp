#include "evaluate/labels.hpp"
#include "model/format.hpp"
#include "model/readable.hpp"
#include "report/compare_output.hpp"
#include "report/markup.hpp"

namespace cuassay::compare {

namespace {

struct Counts {
  std::size_t tests = 0, failures = 0, errors = 0, skipped = 0;

  [[nodiscard]] std::string attributes() const {
    return formatted(R"(tests="{}" failures="{}" errors="{}" skipped="{}")", tests, failures,
                     errors, skipped);
  }
};

/// The element within a test case; a passing one has its message as output.
std::string_view element_for(const Finding& finding) {
  switch (finding.verdict) {
  case Change::broken:
  case Change::worse: return "failure";
  case Change::removed: return "error";
  case Change::unclear: return "skipped";
  default: return has_timings(finding.after->status) ? "system-out" : "skipped";
  }
}

Counts count(std::span<const Finding> findings) {
  Counts counts{.tests = findings.size()};
  for (const Finding& finding : findings) {
    const std::string_view element = element_for(finding);
    if (element == "failure") ++counts.failures;
    if (element == "error") ++counts.errors;
    if (element == "skipped") ++counts.skipped;
  }
  return counts;
}

std::string message(const Finding& finding, const ComparisonOutcome& outcome) {
  std::string text(name_of(finding.verdict));
  if (const std::optional<double> change = finding.change()) {
    text += formatted(": {} {} against {} ({})", outcome.metric,
                      figure_text(finding.after, outcome.metric),
                      figure_text(finding.before, outcome.metric), signed_percent(*change));
  }
  return finding.note.empty() ? text : formatted("{}; {}", text, finding.note);
}

/// CI servers follow a test by its name, so it holds no host unless hosts are what is tested, and
/// nothing that an earlier step chose.
std::string case_name(const RowReading& reading, bool across) {
  Values parameters = reading.parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (is_incidental(*reading.step, i)) parameters[i] = Value();
  }
  std::string name = point_label(*reading.step, parameters);
  if (name.empty()) name = reading.step->id;
  return across ? formatted("{} on {}", name, label(*reading.location)) : name;
}

std::string suite(std::span<const Finding> findings, const ComparisonOutcome& outcome) {
  const std::string step = escape_markup(findings[0].subject().step->id);
  std::string out = formatted("  <testsuite name=\"{}\" {}>\n", step, count(findings).attributes());
  std::map<std::string, std::size_t> uses;
  for (const Finding& finding : findings) {
    std::string name = case_name(finding.subject(), outcome.across);
    if (const std::size_t use = ++uses[name]; use > 1) name += formatted(" #{}", use);
    const std::string_view element = element_for(finding);
    const std::string text = escape_markup(message(finding, outcome));
    out += formatted("    <testcase classname=\"{}\" name=\"{}\">\n", step, escape_markup(name));
    out += formatted("      <{0}{1}>{2}</{0}>\n    </testcase>\n", element,
                     element == "system-out" ? "" : formatted(" message=\"{}\"", text), text);
  }
  return out + "  </testsuite>\n";
}

} // namespace

std::string findings_junit(const ComparisonOutcome& outcome) {
  Counts counts = count(outcome.findings);
  std::string suites;
  for (const auto findings : by_step(outcome.findings)) suites += suite(findings, outcome);
  // A server that reads only this file must not take "nothing compared" for a pass.
  if (counts.errors == 0 && Tally(outcome.findings).exit_code() == ExitCode::inconclusive) {
    ++counts.tests;
    ++counts.errors;
    suites +=
        formatted("  <testsuite name=\"compare\" {}>\n"
                  "    <testcase classname=\"compare\" name=\"compare\">\n"
                  "      <error message=\"{}\"/>\n    </testcase>\n  </testsuite>\n",
                  Counts{.tests = 1, .errors = 1}.attributes(), escape_markup(conclusion(outcome)));
  }
  return formatted("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                   "<testsuites name=\"cuassay compare\" {}>\n{}</testsuites>\n",
                   counts.attributes(), suites);
}

} // namespace cuassay::compare
