#pragma once

#include <cstdio>
#include <cstdlib>

/// Unlike assert, this holds in every kind of build.
inline void require(bool condition, const char* property) {
  if (condition) return;
  std::fprintf(stderr, "This does not hold: %s\n", property);
  std::abort();
}
