#include "execute/succession.hpp"

namespace cuassay {

void Succession::retire(std::unique_ptr<Worker> worker) {
  worker->kill();
  retired_ = std::move(worker);
}

std::unique_ptr<Worker> Succession::next(const Command& profiler, bool start_driver) {
  auto worker = std::make_unique<Worker>(profiler);
  if (start_driver) worker->send(StartDriver{});
  await_retired();
  return worker;
}

} // namespace cuassay
