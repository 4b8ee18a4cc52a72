#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace cuassay {

/// Those that are not empty, with semicolons between them.
inline std::string joined_remarks(std::initializer_list<std::string_view> remarks) {
  std::string all;
  for (const std::string_view remark : remarks) {
    if (!remark.empty()) all.append(all.empty() ? "" : "; ").append(remark);
  }
  return all;
}

} // namespace cuassay
