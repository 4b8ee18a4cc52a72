#include "host_write.hpp"

#include <algorithm>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace unified_memory {

void write_past_caches(const float* from, std::size_t count, float* to) {
  std::size_t done = 0;
#ifdef __SSE__
  for (; done + 4 <= count; done += 4) _mm_stream_ps(to + done, _mm_loadu_ps(from + done));
  _mm_sfence();
#endif
  std::copy(from + done, from + count, to + done);
}

} // namespace unified_memory
