#include "cli/commands.hpp"
#include "execute/progress.hpp"
#include "model/format.hpp"
#include "model/names.hpp"
#include "report/text_table.hpp"
#include "system/installation.hpp"
#include "system/interrupt.hpp"

#include <CLI/CLI.hpp>

#include <csignal>
#include <ranges>
#include <sstream>

namespace cuassay {

namespace {

/// An option that may be repeated, with one value each time.
CLI::Option* add_repeated(CLI::App& command, const char* name, Texts& values, const char* kind,
                          const char* help) {
  return command.add_option(name, values, help)->type_name(kind)->allow_extra_args(false);
}

void add_plugin_path(CLI::App& command, Texts& folders) {
  add_repeated(command, "--plugin-path", folders, "DIR", "Also look for plugins here");
}

void add_scenario_options(CLI::App& command, ScenarioOptions& options) {
  command.add_option("target", options.target, "A scenario file, an installed one, or a plugin")
      ->required();
  command.add_option("sweep", options.sweep, "After a plugin: its parameters, and values to try")
      ->type_name("NAME=V1,V2");
  add_repeated(command, "--set", options.assignments, "NAME=VALUE", "Override one of the `vars`");
  add_repeated(command, "--step", options.steps, "ID", "Only this step and those that it needs")
      ->delimiter(',');
  add_plugin_path(command, options.plugin_paths);
}

void add_run_options(CLI::App& command, RunOptions& options) {
  add_scenario_options(command, options.scenario);
  command.add_option("-o,--output", options.output, "A new or empty folder [results/NAME/RUN]")
      ->type_name("DIR");
  command
      .add_option("--devices", options.devices,
                  "The GPUs to run on, each in full, by CUDA's numbers: see `cuassay devices` [0]")
      ->type_name("0,1|all");
  add_repeated(command, "--without", options.without, "FEATURE",
               "Skip points that need gpu or managed-memory");
  command.add_option("--profile", options.profile, "Take one sample a point under this tool")
      ->type_name("COMMAND");
}

std::string unknown_option(const CLI::App& command, const std::string& word) {
  Texts known;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
  }
  const std::string name = word.substr(0, word.find('='));
  return "unknown option " + in_quotes(name) + suggestion(name, known);
}

class CommandLine {
public:
  explicit CommandLine(Texts words) : words_(std::move(words)) {
    app_.set_version_flag("--version", "cuassay " + installation().version);
    app_.require_subcommand(0, 1);
    app_.footer("Examples:\n"
                "  cuassay run quickstart.yaml\n"
                "  cuassay run PLUGIN n=512,2048 method=stream,persistent\n"
                "  cuassay compare results/before results/after\n\n"
                "Exit codes: 0 success, 1 a failure or a regression, 2 bad usage or input,\n"
                "3 too little was shown, 130 interrupted.");
    add_running();
    add_cluster();
    add_looking();
    add_analysing();
  }

  ExitCode run() {
    if (words_.size() > 1 && words_[1] == "help") {
      words_.erase(words_.begin() + 1);
      words_.emplace_back("--help");
    }
    try {
      app_.parse(Texts(std::reverse_iterator(own_words_end()), words_.rend() - 1));
      if (app_.get_subcommands().empty()) print(app_.help());
    } catch (const CLI::Success& request) {
      std::ostringstream text;
      app_.exit(request, text);
      print(text.str());
    } catch (const CLI::ParseError& error) {
      throw InputError(usage_error(error));
    }
    return code_;
  }

private:
  /// What follows `--` in `submit` is sbatch's.
  Texts::iterator own_words_end() {
    if (words_.size() < 2 || words_[1] != "submit") return words_.end();
    const auto end = std::ranges::find(words_, "--");
    if (end != words_.end()) submit_.sbatch_options.assign(end + 1, words_.end());
    return end;
  }

  std::string usage_error(const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = app_.get_subcommands();
    const std::string& first = words_.at(1);
    if (chosen.empty() || first != chosen.front()->get_name()) {
      if (first.starts_with('-')) return unknown_option(app_, first) + "\nSee `cuassay --help`.";
      return "unknown command " + in_quotes(first) + suggestion(first, names_);
    }
    const Texts left = chosen.front()->remaining();
    const bool is_option = !left.empty() && left.front().starts_with("--") && left.front() != "--";
    return formatted("{}\nSee `cuassay {} --help`.",
                     is_option ? unknown_option(*chosen.front(), left.front()) : error.what(),
                     first);
  }

  CLI::App& add(const char* name, const char* summary, const char* examples,
                const std::function<ExitCode()>& action) {
    names_.emplace_back(name);
    CLI::App& command = *app_.add_subcommand(name, summary);
    command.footer(formatted("Examples:\n{}", examples));
    command.callback([this, action] { code_ = action(); });
    return command;
  }

  void add_running() {
    add_run_options(add("run", "Measure a scenario, or a sweep of one plugin",
                        "  cuassay run study.yaml --set elements=64Mi -o results/today\n"
                        "  cuassay run PLUGIN n=512,2048 method=stream,persistent\n"
                        "  cuassay run PLUGIN n=512,2048 baseline.n=512 measure.repeats=3\n"
                        "  cuassay run study.yaml --profile 'compute-sanitizer --error-exitcode 1'",
                        [this] { return run_command(run_, words_); }),
                    run_);

    CLI::App& resume =
        add("resume", "Finish a run that was stopped", "  cuassay resume results/today --retry",
            [this] { return resume_command(resume_); });
    resume.add_option("folder", resume_.folder, "The run's folder")->required();
    resume.add_flag("--retry", resume_.retry, "Also run the failed points again");

    CLI::App& plan = add("plan", "Check a scenario and list its points, without a GPU",
                         "  cuassay plan study.yaml --csv", [this] { return plan_command(plan_); });
    add_scenario_options(plan, plan_.scenario);
    plan.add_flag("--csv", plan_.csv, "Every point, as CSV");
  }

  void add_cluster() {
    CLI::App& submit = add("submit", "Run on a Slurm cluster; options after -- go to sbatch",
                           "  cuassay submit study.yaml --shards 16 --wait -- --gpus=1\n"
                           "  cuassay submit acceptance.yaml --nodes 'gpu[01-64]' --devices all "
                           "-- --gpus=8\n"
                           "  cuassay submit results/today -- --gpus=1    # what is still missing",
                           [this] { return submit_command(submit_, words_); });
    add_run_options(submit, submit_.run);
    submit.add_option("--shards", submit_.shards, "Split the points over a job array")
        ->check(CLI::Range(1, 1'000'000));
    submit.add_option("--nodes", submit_.nodes, "Run everything on each of these")
        ->type_name("LIST");
    submit.add_flag("--wait", submit_.wait, "Show progress, and exit with the run's own code");
    submit.add_flag("--dry-run", submit_.dry_run, "Print the jobs, and write nothing");

    CLI::App& work = *app_.add_subcommand("work")->group("");
    work.add_option("folder", work_.folder)->required();
    work.add_option("--site", work_.site);
    work.add_option("--level", work_.level);
    work.callback([this] { code_ = work_command(work_); });
  }

  void add_looking() {
    add_plugin_path(add("list", "List the plugins and installed scenarios",
                        "  cuassay list --plugin-path build",
                        [this] { return list_command(plugin_paths_); }),
                    plugin_paths_);

    CLI::App& describe = add("describe", "Show a plugin's parameters and metrics",
                             "  cuassay describe build/scale.so",
                             [this] { return describe_command(plugin_, plugin_paths_); });
    describe.add_option("plugin", plugin_, "A name or a path")->required();
    add_plugin_path(describe, plugin_paths_);

    add("devices", "List the visible GPUs", "  cuassay devices", devices_command);

    add_plugin_path(add("schema", "Print a JSON Schema with which editors check scenarios",
                        "  cuassay schema > cuassay.schema.json",
                        [this] { return schema_command(plugin_paths_); }),
                    plugin_paths_);

    CLI::App& create = add("new", "Write a working plugin project into ./NAME",
                           "  cuassay new scale", [this] { return new_command(new_); });
    create.add_option("name", new_.name, "The plugin's name")->required();
    create.add_flag("--cpu", new_.cpu, "One that needs no CUDA");
  }

  void add_analysing() {
    CLI::App& collect =
        add("collect", "Merge runs into one CSV", "  cuassay collect results -o all.csv",
            [this] { return collect_command(collect_); });
    collect.add_option("folders", collect_.folders, "Runs, or folders that hold runs")->required();
    collect.add_option("-o,--output", collect_.output, "Instead of standard output")
        ->type_name("FILE");
    collect.add_flag("--long", collect_.long_form, "A row for each metric, with value and unit");

    CLI::App& compare = add("compare", "Find regressions between runs, or slow GPUs within one",
                            "  cuassay compare results/before results/after --junit junit.xml\n"
                            "  cuassay compare results/fleet --across host,device",
                            [this] { return compare_command(compare_); });
    compare.add_option("folders", compare_.folders, "OLD NEW, or with --across one run or more")
        ->required();
    add_repeated(compare, "--across", compare_.across, "host,device",
                 "Rank lanes against their median")
        ->delimiter(',');
    compare.add_option("--metric", compare_.metric, "The column to compare [time]");
    compare.add_option("--threshold", compare_.threshold, "The least change that counts [3%]");
    compare.add_option("--csv", compare_.csv, "Write the verdicts here")->type_name("FILE");
    compare.add_option("--junit", compare_.junit, "Write them as JUnit XML")->type_name("FILE");

    CLI::App& report = add("report", "Write runs as one HTML page with charts",
                           "  cuassay report results/before results/after -o both.html",
                           [this] { return report_command(report_); });
    report.add_option("folders", report_.folders, "Runs to overlay")->required();
    report.add_option("-o,--output", report_.output, "[report.html in the first run]")
        ->type_name("FILE.html");
  }

  CLI::App app_{"Runs GPU experiments, verifies their output and writes CSV.", "cuassay"};
  Texts words_, names_, plugin_paths_;
  ExitCode code_ = ExitCode::success;
  std::string plugin_;
  RunOptions run_;
  ResumeOptions resume_;
  SubmitOptions submit_;
  WorkOptions work_;
  PlanOptions plan_;
  CollectOptions collect_;
  CompareOptions compare_;
  ReportOptions report_;
  NewOptions new_;
};

ExitCode fail(std::string_view message, ExitCode code) {
  for (const auto line : std::views::split(message, '\n')) tell(std::string_view(line));
  return code;
}

ExitCode run_command_line(Texts words) {
  try {
    return CommandLine(std::move(words)).run();
  } catch (const Interrupted&) {
    return ExitCode::interrupted;
  } catch (const InputError& error) {
    return fail(error.what(), ExitCode::bad_input);
  } catch (const std::exception& error) {
    return fail(formatted("error: {}", error.what()), ExitCode::failure);
  }
}

} // namespace

} // namespace cuassay

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN); // A file-size limit is then an error with a message.
  std::signal(SIGCHLD, SIG_DFL); // If it were left ignored, a worker's exit could not be read.
  cuassay::fill_standard_descriptors();
  return static_cast<int>(cuassay::run_command_line({argv, argv + argc}));
}
