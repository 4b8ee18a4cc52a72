#include "pipelined.hpp"

#include <algorithm>
#include <cuassay/cuda/copy.hpp>
#include <cuassay/cuda/device.hpp>
#include <cuassay/cuda/side_stream.hpp>

namespace unified_memory {

namespace {

std::size_t panel_width(std::size_t n) {
  constexpr std::size_t granule = 64;
  const std::size_t panels = std::clamp<std::size_t>(n / 256, 1, 8);
  return cuassay::ceil_div(n, panels * granule) * granule;
}

} // namespace

std::function<void()> pipelined(const Job& job) {
  return [&job, side = cuassay::side_streams(2)] {
    const auto& [a, b, c] = job.matrices;
    const std::size_t n = c.host.rows;
    const cuassay::SideStream& compute = (*side)[0];
    const cuassay::SideStream& back = (*side)[1];
    const auto finish = [&](std::size_t row, std::size_t column, std::size_t height,
                            std::size_t width) {
      if (height == 0) return;
      compute.follow(job.stream);
      const View block = c.device.block(row, column, height, width);
      job.multiply(a.device.block(row, 0, height, n), b.device.block(0, column, n, width), block,
                   compute);
      back.follow(compute);
      cuassay::download(c.host.block(row, column, height, width), block, back);
    };
    for (std::size_t done = 0; done < n; done += panel_width(n)) {
      const std::size_t more = std::min(panel_width(n), n - done);
      cuassay::upload(b.device.block(0, done, n, more), b.host.block(0, done, n, more), job.stream);
      finish(0, done, done, more);
      cuassay::upload(a.device.block(done, 0, more, n), a.host.block(done, 0, more, n), job.stream);
      finish(done, 0, more, done + more);
    }
    job.uploaded.record(job.stream);
    job.multiplied.record(compute);
    job.multiplied.hold(job.stream);
    back.join(job.stream);
  };
}

} // namespace unified_memory
