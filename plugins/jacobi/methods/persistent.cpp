// One launch for the whole solve, of the fastest kernel that suits the problem and the GPU.
#include "jacobi/methods.hpp"

namespace jacobi {

std::unique_ptr<Solver> make_persistent(const Problem& problem) {
  if (auto solver = make_persistent_cluster(problem)) return solver;
  if (auto solver = make_persistent_resident(problem)) return solver;
  return make_persistent_streaming(problem);
}

} // namespace jacobi
