#include "report/html/page.hpp"

#include "model/format.hpp"
#include "report/chart/figures.hpp"
#include "report/html/parts.hpp"

#include <set>

namespace cuassay {

namespace {

constexpr std::size_t open_run_limit = 3; // With more runs, each one's tables start folded.

constexpr std::string_view document = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
{}
<style>{}</style>
</head>
{}
</html>
)";

/// What belongs to one run, under its name if there are several.
Html of_run(const ReportContents& contents, const RunEntry& entry, const Html& body) {
  if (contents.runs.size() == 1) return body;
  return element("details", element("summary", entry.label) + body,
                 {{"open", contents.runs.size() <= open_run_limit ? "open" : ""}});
}

std::string title_of(const ReportContents& contents) {
  std::set<std::string> names;
  for (const RunEntry& entry : contents.runs) names.insert(entry.run->scenario.name);
  return names.size() <= open_run_limit ? joined(names) : counted(names.size(), "scenario");
}

Html header_html(const ReportContents& contents) {
  std::set<std::string> descriptions, hardware;
  for (const RunEntry& entry : contents.runs) {
    descriptions.insert(entry.run->scenario.description);
    for (const Site& site : entry.run->manifest.sites) {
      if (!site.machine) continue;
      for (const Device& gpu : site.machine->devices) {
        hardware.insert(formatted("{}, driver {}", gpu.name, site.machine->driver));
      }
    }
  }
  std::vector<std::string> facts(hardware.begin(), hardware.end());
  facts.push_back(contents.runs.size() == 1 ? contents.runs[0].run->manifest.started
                                            : counted(contents.runs.size(), "run"));
  const Html description = descriptions.size() == 1 ? element("p", *descriptions.begin()) : Html();
  return element("header", element("h1", title_of(contents)) + description +
                               styled("p", "note", joined(facts, " · ")));
}

Html section_html(const ReportContents& contents, const Section& section, Gallery& gallery) {
  const Description& plugin = section.step().plugin;
  std::string about = plugin.name == section.step().id ? "" : plugin.name;
  about += (about.empty() || plugin.summary.empty() ? "" : ": ") + plugin.summary;
  Html body = element("h2", section.step().id + " " + styled("span", "note", about));
  body += gallery.show(section.anchor, figures_of(section.data));
  for (const StepEntry& entry : section.entries) {
    body += of_run(contents, contents.runs[entry.run], rows_html(entry.digest));
  }
  return element("section", body, {{"id", "step-" + section.anchor}});
}

} // namespace

std::string report_page(const ReportContents& contents, Gallery& gallery) {
  Html sections = lanes_html(contents.times, gallery);
  Html links = sections.markup().empty() ? Html() : element("a", "Lanes", {{"href", "#lanes"}});
  for (const Section& section : contents.sections) {
    links += element("a", section.step().id, {{"href", "#step-" + section.anchor}});
    sections += section_html(contents, section, gallery);
  }
  Html provenance = element("h2", "Provenance");
  for (const RunEntry& entry : contents.runs) {
    provenance += of_run(contents, entry, provenance_html(*entry.run));
  }
  links += element("a", "Provenance", {{"href", "#provenance"}});
  sections += element("section", provenance, {{"id", "provenance"}});

  const Html body = header_html(contents) + verdict_html(contents) + gallery.notice() +
                    element("nav", links) + sections;
  return formatted(document, element("title", title_of(contents) + " · cuassay").markup(),
                   style_sheet, element("body", body).markup());
}

} // namespace cuassay
