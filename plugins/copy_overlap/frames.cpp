#include "frames.hpp"

#include <cuassay/cuda/copy.hpp>
#include <cuassay/cuda/reuse.hpp>

namespace copy_overlap {

template <class Buffer>
void Frames::allocate_host(const cuassay::Setup& setup) {
  const std::size_t total = settings_.total();
  cuassay::require_host_memory(cuassay::checked_product(total, stages_.upload + stages_.download));
  const auto make_input = [&] {
    Buffer buffer(total);
    input_.fill_host({buffer.data(), total}, setup.stream());
    CUASSAY_CUDA(cudaStreamSynchronize(setup.stream()));
    return buffer;
  };
  if (stages_.upload) {
    host_input_ = Memory(cuassay::cached("host input", make_input, total, setup.seed()));
  }
  if (stages_.download) host_output_ = Memory(cuassay::reused<Buffer>("host output", total));
}

Frames::Frames(const cuassay::Setup& setup, const Settings& settings, Stages stages,
               std::size_t device_bytes)
    : settings_(settings), stages_(stages), input_(setup.seed(), 0),
      output_(setup.seed(), settings.work) {
  using Device = cuassay::DeviceBuffer<Byte>;
  if (stages.upload || stages.kernel) {
    device_input_ = Memory(cuassay::reused<Device>("device input", device_bytes));
    if (!stages.upload) input_.fill_device(device_input_.bytes, setup.stream());
  }
  if (stages.kernel || stages.download) {
    device_output_ = Memory(cuassay::reused<Device>("device output", device_bytes));
    if (!stages.kernel) output_.fill_device(device_output_.bytes, setup.stream());
  }
  if (settings.pinned) {
    allocate_host<cuassay::PinnedBuffer<Byte>>(setup);
  } else {
    allocate_host<cuassay::PageableBuffer<Byte>>(setup);
  }
}

Bytes Frames::output() const {
  if (stages_.download) return host_output_.bytes;
  return stages_.kernel ? device_output_.bytes : device_input_.bytes;
}

std::size_t Frames::bytes_moved() const {
  return settings_.total() * (stages_.upload == stages_.download ? 2 : 1);
}

void Frames::upload(std::size_t host, std::size_t device, std::size_t size,
                    cudaStream_t stream) const {
  cuassay::upload(device_input_.bytes.data() + device, host_input_.bytes.data() + host, size,
                  stream);
}

void Frames::transform(std::size_t device, std::size_t size, cudaStream_t stream) const {
  copy_overlap::transform(device_input_.bytes.data() + device, device_output_.bytes.data() + device,
                          size, settings_.work, stream);
}

void Frames::download(std::size_t host, std::size_t device, std::size_t size,
                      cudaStream_t stream) const {
  cuassay::download(host_output_.bytes.data() + host, device_output_.bytes.data() + device, size,
                    stream);
}

void Frames::process(std::size_t host, std::size_t device, std::size_t size,
                     cudaStream_t stream) const {
  upload(host, device, size, stream);
  transform(device, size, stream);
  download(host, device, size, stream);
}

void Frames::poison(cudaStream_t stream) const {
  if (stages_.download) poison_host(host_output_.bytes, stream);
  if (stages_.upload) poison_device(device_input_.bytes, stream);
  if (stages_.kernel) poison_device(device_output_.bytes, stream);
}

void Frames::verify(cuassay::Check& check) const {
  if (stages_.upload && !stages_.kernel) input_.check_device(check, device_input_.bytes, "upload");
  if (stages_.download) {
    output_.check_host(check, host_output_.bytes, "output");
  } else if (stages_.kernel) {
    output_.check_device(check, device_output_.bytes, "output");
  }
}

} // namespace copy_overlap
