// The SDK for a plugin that needs no CUDA. <cuassay/cuda.hpp> includes it.
//
// A plugin is a class with these members, followed by CUASSAY_PLUGIN("name", Class):
//
//     static void describe(Description&);
//     static Needs needs(const Parameters&);   // optional: for points that differ from the rest
//     explicit Class(Setup&);                  // allocate, and fill inputs from the seed
//     void reset(Run&);                        // optional: restore inputs, poison outputs
//     void run(Run&);                          // the work; this alone is timed
//     void after_sample(Run&);                 // optional: record values of one sample
//     void verify(Check&);                     // check the whole output
//     void report(Report&);                    // optional: metrics, bytes, operations, files
#pragma once

#include <cuassay/adapter.hpp>
#include <cuassay/cache.hpp>
#include <cuassay/check.hpp>
#include <cuassay/context.hpp>
#include <cuassay/description.hpp>
#include <cuassay/dispatch.hpp>
#include <cuassay/errors.hpp>
#include <cuassay/random.hpp>

#define CUASSAY_DETAIL_RUNTIME ::cuassay::detail::HostRuntime

/// Exports the class as this library's plugin. Use it once, outside any namespace.
#define CUASSAY_PLUGIN(name, ...)                                                                  \
  extern "C" const cuassay_plugin* cuassay_plugin_entry() {                                        \
    static constexpr cuassay_plugin table =                                                        \
        ::cuassay::detail::Adapter<__VA_ARGS__, CUASSAY_DETAIL_RUNTIME>::table(name);              \
    return &table;                                                                                 \
  }
