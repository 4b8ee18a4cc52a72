#include "occupancy.hpp"

CUASSAY_PLUGIN("occupancy", occupancy::Occupancy)
