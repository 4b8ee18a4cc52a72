#include "model/format.hpp"

#include <fmt/format.h>

namespace cuassay {

std::string vformat(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

std::string counted(std::size_t count, std::string_view noun) {
  return formatted("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace cuassay
