#include "worker/machine.hpp"
#include "worker/serve.hpp"

int main() { return cuassay::serve(cuassay::probe_machine); }
