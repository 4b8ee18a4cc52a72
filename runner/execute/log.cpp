#include "execute/log.hpp"

#include "model/readable.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/basic_file_sink.h>

namespace cuassay {

namespace {

std::unique_ptr<spdlog::logger> logger;

} // namespace

void open_log(const fs::path& path) {
  logger = std::make_unique<spdlog::logger>(
      "run", std::make_shared<spdlog::sinks::basic_file_sink_mt>(path.string()));
  logger->set_pattern("%Y-%m-%d %T.%e [%P] %v");
  logger->flush_on(spdlog::level::info);
  // The journal meets the same full disk, and stops the run with the cause.
  logger->set_error_handler([](const std::string& /*cause*/) {});
}

void log(std::string_view line) {
  if (logger) logger->log(spdlog::level::info, printable(line));
}

} // namespace cuassay
