// Plain launches on a stream.
#include "jacobi/gpu/host_driven.hpp"
#include "jacobi/methods.hpp"

namespace jacobi {

namespace {

class PlainLaunches : public HostDriven {
public:
  using HostDriven::HostDriven;

private:
  void launch(const Step& step) override { enqueue(step); }
};

} // namespace

std::unique_ptr<Solver> make_stream(const Problem& problem) {
  return std::make_unique<PlainLaunches>(problem);
}

} // namespace jacobi
