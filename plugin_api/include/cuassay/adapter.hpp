#pragma once

#include <cuassay/abi.h>

#include <cuassay/check.hpp>
#include <cuassay/context.hpp>
#include <cuassay/description.hpp>
#include <cuassay/errors.hpp>
#include <memory>
#include <new>
#include <type_traits>

namespace cuassay::detail {

/// The runtime of a plugin that does not use CUDA.
struct HostRuntime {
  static constexpr Needs needs = Needs::nothing;
  static constexpr Timing timing = Timing::wall;
  static void start(const cuassay_host& /*host*/) {}
  static void check(const cuassay_host& /*host*/) {}
};

/// Turns exceptions into statuses, since none may cross the C interface.
template <class Caller, class Body>
cuassay_status guarded(const Caller* caller, const Body& body) noexcept {
  const auto fail = [&](cuassay_status status, const char* cause) {
    caller->explain(caller, cause);
    return status;
  };
  try {
    body();
    return CUASSAY_OK;
  } catch (const Refused& refused) {
    return refused.status;
  } catch (const Skip& skip) {
    return fail(CUASSAY_SKIP, skip.what());
  } catch (const Wrong& wrong) {
    return fail(CUASSAY_WRONG, wrong.what());
  } catch (const std::bad_alloc&) {
    return fail(CUASSAY_SKIP, "not enough host memory");
  } catch (const std::exception& error) {
    return fail(CUASSAY_ERROR, error.what());
  } catch (...) {
    return fail(CUASSAY_ERROR, "an exception that is not a std::exception");
  }
}

struct OptionalNames {
  int needs, reset, after_sample, report;
};

/// A name that the plugin has too is ambiguous here, even if it is private, overloaded or a
/// template. Nothing derives from a final class, so there only public members are found.
template <class Plugin>
struct NameClash : std::conditional_t<std::is_final_v<Plugin>, std::false_type, Plugin>,
                   OptionalNames {};

/// The C table for an author's class.
template <class Plugin, class Runtime>
class Adapter {
public:
  static constexpr cuassay_plugin table(const char* name) {
    return {CUASSAY_ABI_VERSION,
            sizeof(cuassay_plugin),
            name,
            describe,
            setup,
            run,
            verify,
            report,
            destroy,
            reset,
            after_sample};
  }

private:
  // Optional members are found by name, so that one that cannot be called fails to compile.
  using Clash = NameClash<Plugin>;
#define CUASSAY_HAS_MEMBER(name, Context)                                                          \
  (                                                                                                \
      !requires { &Clash::name; } || requires { &Plugin::name; } ||                                \
      requires(Plugin& plugin, Context context) { plugin.name(context); })
  static constexpr bool has_needs = CUASSAY_HAS_MEMBER(needs, Setup&);
  static constexpr bool has_reset = CUASSAY_HAS_MEMBER(reset, Run&);
  static constexpr bool has_after_sample = CUASSAY_HAS_MEMBER(after_sample, Run&);
  static constexpr bool has_report = CUASSAY_HAS_MEMBER(report, Report&);
#undef CUASSAY_HAS_MEMBER

  static const Description& description() {
    static const Description filled = [] {
      Description blank(Runtime::needs, Runtime::timing);
      Plugin::describe(blank);
      return blank;
    }();
    return filled;
  }

  static cuassay_status describe(const cuassay_describer* describer) {
    return guarded(describer, [&] { description().declare(*describer); });
  }

  static cuassay_status setup(const cuassay_host* host, void** instance) {
    return guarded(host, [&] {
      Setup context(*host);
      if constexpr (has_needs) {
        context.require(Plugin::needs(context));
      } else {
        context.require(description().needs());
      }
      Runtime::start(*host);
      auto plugin = std::make_unique<Plugin>(context);
      Runtime::check(*host);
      *instance = plugin.release();
    });
  }

  template <class Context, class Method>
  static cuassay_status call(const cuassay_host* host, void* instance, Context context,
                             const Method& method) {
    return guarded(host, [&] {
      method(*static_cast<Plugin*>(instance), context);
      Runtime::check(*host);
    });
  }

  static cuassay_status reset(const cuassay_host* host, void* instance) {
    if constexpr (has_reset) {
      return call(host, instance, Run(*host), [](Plugin& p, Run& run) { p.reset(run); });
    } else {
      return CUASSAY_OK;
    }
  }

  static cuassay_status run(const cuassay_host* host, void* instance) {
    return call(host, instance, Run(*host), [](Plugin& p, Run& run) { p.run(run); });
  }

  static cuassay_status after_sample(const cuassay_host* host, void* instance) {
    if constexpr (has_after_sample) {
      return call(host, instance, Run(*host), [](Plugin& p, Run& run) { p.after_sample(run); });
    } else {
      return CUASSAY_OK;
    }
  }

  static cuassay_status verify(const cuassay_host* host, void* instance) {
    return call(host, instance, Check(*host), [](Plugin& p, Check& check) {
      p.verify(check);
      if (!check.checked()) throw std::logic_error("nothing was checked");
    });
  }

  static cuassay_status report(const cuassay_host* host, void* instance, double time) {
    if constexpr (has_report) {
      return call(host, instance, Report(*host, time), [](Plugin& p, Report& r) { p.report(r); });
    } else {
      return CUASSAY_OK;
    }
  }

  static void destroy(void* instance) { delete static_cast<Plugin*>(instance); }
};

} // namespace cuassay::detail
