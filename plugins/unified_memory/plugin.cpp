#include "unified_memory.hpp"

CUASSAY_PLUGIN("unified_memory", unified_memory::UnifiedMemory)
