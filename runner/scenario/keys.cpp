#include "scenario/keys.hpp"

#include "model/measure.hpp"
#include "model/record.hpp"
#include "scenario/sweep.hpp"

#include <limits>

namespace cuassay {

namespace {

Parameter count(const char* name, const char* help, std::int64_t min, std::int64_t max) {
  return {name, help, "", Type::integer, {}, min, max};
}

Parameter seconds(const char* name, const char* help, double min) {
  constexpr double year = 365.0 * 24 * 3600;
  return {name, help, "s", Type::real, {}, min, year};
}

Parameter choice(const char* name, const char* help, std::vector<std::string> choices) {
  return {.name = name, .help = help, .type = Type::text, .choices = std::move(choices)};
}

} // namespace

const std::vector<Parameter>& measure_settings() {
  static const std::vector<Parameter> settings{
      {"precision", "Stop once the median is known this well", "ratio", Type::real, {}, 0.0, 0.5},
      count("min_samples", "Take at least this many samples", 1, sample_limit),
      count("max_samples", "Take at most this many samples", 1, sample_limit),
      seconds("max_time", "Stop sampling a point after this long", 0),
      count("warmup", "Untimed runs before the first sample", 0, sample_limit),
      choice("cache", "Whether L2 is flushed before each sample", {"cold", "warm"}),
      count("repeats", "Measure each point in this many fresh processes", 1, repeat_limit),
      choice("verify", "Check the first and last runs, or all", {"ends", "every"}),
      seconds("timeout", "The limit for any one call into the plugin", 1e-3),
      choice("devices", "Whether a host's GPUs take turns", {"serial", "together"}),
  };
  return settings;
}

const Parameter& seed_setting() {
  static const Parameter setting = count("seed", "", 0, std::numeric_limits<std::int64_t>::max());
  return setting;
}

const Parameter& gpu_setting() {
  static const Parameter setting = choice("gpu", "", {"required", "optional"});
  return setting;
}

const Parameter& top_setting() {
  static const Parameter setting = count("top", "", 1, point_limit);
  return setting;
}

const Parameter& tolerate_setting() {
  static const Parameter setting =
      choice("tolerate", "", {enum_names<Status>.begin(), enum_names<Status>.end()});
  return setting;
}

const Parameter& chart_kind_setting() {
  static const Parameter setting =
      choice("kind", "", {"lines", "bars", "heatmap", "phases", "timeline"});
  return setting;
}

const Parameter& chart_log_setting() {
  static const Parameter setting =
      choice("log", "", {"x", "y", "xy", "both", "none", "true", "false"});
  return setting;
}

} // namespace cuassay
