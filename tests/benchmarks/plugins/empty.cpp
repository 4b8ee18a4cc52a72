// Does nothing, so that all the time a point takes is the runner's.
#include <cuassay/plugin.hpp>

namespace {

class Empty {
public:
  static void describe(cuassay::Description& d) {
    d.summary("Does nothing, without a GPU");
    d.integer("index", "Tells points apart").default_value(0);
  }

  explicit Empty(cuassay::Setup& /*setup*/) {}

  void reset(cuassay::Run& /*run*/) { ran_ = false; }
  void run(cuassay::Run& /*run*/) { ran_ = true; }
  void verify(cuassay::Check& check) const { check.that(ran_, "run was not called"); }

private:
  bool ran_ = false;
};

} // namespace

CUASSAY_PLUGIN("empty", Empty)
