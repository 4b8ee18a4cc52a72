#pragma once

#include <array>
#include <cuassay/description.hpp>
#include <string_view>

#include "jacobi/solver.hpp"

namespace jacobi {

// Each is defined in the file of its name under methods/.
MakeSolver make_cpu, make_stream, make_graph_set_params, make_graph_update, make_graph_while,
    make_persistent;

// The kernels of `persistent`, fastest first. The first two give null for a problem or a GPU that
// they do not suit.
MakeSolver make_persistent_cluster, make_persistent_resident, make_persistent_streaming;

struct Method {
  std::string_view name;
  MakeSolver* make;
  cuassay::Needs needs = cuassay::Needs::gpu;
};

inline constexpr std::array methods{
    Method{"cpu", make_cpu, cuassay::Needs::nothing},  Method{"stream", make_stream},
    Method{"graph_set_params", make_graph_set_params}, Method{"graph_update", make_graph_update},
    Method{"graph_while", make_graph_while},           Method{"persistent", make_persistent},
};

} // namespace jacobi
