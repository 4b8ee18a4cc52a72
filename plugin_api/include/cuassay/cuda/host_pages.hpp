#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <thread>
#include <vector>

namespace cuassay::detail {

inline constexpr std::size_t small_page = 4096;
inline constexpr std::size_t huge_page = std::size_t{2} << 20U;

/// Makes the kernel map and clear the pages now, on several cores.
inline void touch_pages(char* data, std::size_t bytes) {
  constexpr std::size_t max_threads = 8;
  const std::size_t count = std::clamp<std::size_t>(bytes / (2 * huge_page), 1, max_threads);
  const std::size_t share = (bytes / huge_page / count + 1) * huge_page;
  const auto touch = [=](std::size_t part) {
    const std::size_t end = std::min(bytes, (part + 1) * share);
    for (std::size_t offset = part * share; offset < end; offset += small_page) data[offset] = 0;
  };
  std::vector<std::jthread> others;
  for (std::size_t part = 1; part < count; ++part) others.emplace_back(touch, part);
  touch(0);
}

/// Whole pages, huge ones where Linux allows, already mapped. Release them with std::free.
inline void* allocate_pages(std::size_t bytes) {
  const std::size_t page = bytes < huge_page ? small_page : huge_page;
  const std::size_t rounded = (bytes + page - 1) / page * page;
  void* const data = std::aligned_alloc(page, rounded);
  if (data == nullptr) throw std::bad_alloc();
  if (page == huge_page) madvise(data, rounded, MADV_HUGEPAGE); // Only advice: it may fail.
  touch_pages(static_cast<char*>(data), rounded);
  return data;
}

} // namespace cuassay::detail
