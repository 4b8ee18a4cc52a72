#include "copy_overlap.hpp"

CUASSAY_PLUGIN("copy_overlap", copy_overlap::CopyOverlap)
