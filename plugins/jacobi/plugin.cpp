#include <cuassay/cuda.hpp>

#include "jacobi/experiment.hpp"

CUASSAY_PLUGIN("jacobi", jacobi::Experiment)
