/* The binary interface between cuassay and a plugin. C++ authors use <cuassay/plugin.hpp> or
 * <cuassay/cuda.hpp> instead.
 *
 * A plugin exports one function, cuassay_plugin_entry. For each point the runner then calls, from
 * one thread:
 *
 *     setup -> (reset -> run -> after_sample) x samples -> verify -> report -> destroy
 *
 * verify is also called between samples, so it must leave the instance able to run again. Two
 * instances can be alive at once, when a point is sampled in turn with its baseline.
 *
 * - No exception, allocation or ownership crosses this interface.
 * - Text is NUL-terminated UTF-8. The runner copies what it is given before the call returns. Text
 *   that it hands out lives until destroy returns.
 * - A struct that begins with `size` holds its own sizeof there, and grows only by appending.
 */
#ifndef CUASSAY_ABI_H
#define CUASSAY_ABI_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C. */

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Changes only when an existing field changes its meaning. The runner refuses any other. */
#define CUASSAY_ABI_VERSION 1

/* With anything but CUASSAY_OK, first give the cause to the host's `explain`. */
typedef int32_t cuassay_status;
enum {
  CUASSAY_OK = 0,
  CUASSAY_SKIP = 1,  /* This device cannot run the point. Only from setup or the first sample. */
  CUASSAY_WRONG = 2, /* The output is incorrect. */
  CUASSAY_ERROR = 3
};

/* Bits for `needs` and `require`. Managed memory implies a GPU. */
enum { CUASSAY_FEATURE_GPU = 1, CUASSAY_FEATURE_MANAGED_MEMORY = 2 };

enum {
  /* By the host's clock, until the device is idle. run may block. */
  CUASSAY_TIMING_WALL = 0,
  /* By events. run only enqueues on the given stream; other streams fork from it and join it. */
  CUASSAY_TIMING_GPU = 1
};

enum {
  CUASSAY_TYPE_NONE = 0,
  CUASSAY_TYPE_BOOLEAN = 1, /* in `integer`, 0 or 1 */
  CUASSAY_TYPE_INTEGER = 2,
  CUASSAY_TYPE_REAL = 3,
  CUASSAY_TYPE_TEXT = 4
};

enum { CUASSAY_BETTER_NEITHER = 0, CUASSAY_BETTER_LOWER = 1, CUASSAY_BETTER_HIGHER = 2 };

/* Only the field that `type` names is read. All zeros is "no value". This struct never grows. */
typedef struct cuassay_value {
  int32_t type;
  int64_t integer;
  double real;
  const char* text;
} cuassay_value;

/* Names match [a-z][a-z0-9_]* and differ from each other and from the runner's columns.
 * Numbers are in base units. The runner knows the units "B", "s", "B/s", "FLOP/s", "Hz" and
 * "ratio" (shown in percent); any other is a label, and NULL is none. */
typedef struct cuassay_parameter {
  uint32_t size;
  const char* name;
  const char* help;
  const char* unit;
  int32_t type;
  cuassay_value default_value; /* Without one, every scenario must give a value. */
  cuassay_value min;           /* Inclusive; both may be absent. */
  cuassay_value max;
  const char* const* choices; /* For text: the allowed values, ended by NULL; or NULL for any. */
} cuassay_parameter;

typedef struct cuassay_metric {
  uint32_t size;
  const char* name;
  const char* help;
  const char* unit;
  int32_t type;
  int32_t better;
  int32_t is_phase; /* Non-zero for a part of `time`. Reports stack these in declared order. */
} cuassay_metric;

/* Valid only during describe. */
typedef struct cuassay_describer cuassay_describer;
struct cuassay_describer {
  uint32_t size;
  void* context; /* The runner's own. */
  void (*summary)(const cuassay_describer*, const char* text);
  void (*parameter)(const cuassay_describer*, const cuassay_parameter*);
  void (*metric)(const cuassay_describer*, const cuassay_metric*);
  /* What most points need and how they are timed. Unless called: nothing, and the wall clock. */
  void (*needs)(const cuassay_describer*, uint32_t features, int32_t timing);
  /* Names an artifact for reports to draw as a timeline: CSV with the columns track, label,
   * start and end, the last two in seconds. */
  void (*timeline)(const cuassay_describer*, const char* artifact);
  void (*explain)(const cuassay_describer*, const char* cause);
};

/* One for each instance, valid from setup until destroy returns. A call that is refused has
 * recorded its own cause, and the point fails even if the plugin carries on. */
typedef struct cuassay_host cuassay_host;
struct cuassay_host {
  uint32_t size;
  void* context; /* The runner's own. */
  uint64_t seed; /* The scenario's. Equal seeds must give equal inputs. */

  /* The value has the declared type, and is within the declared range or choices. */
  cuassay_status (*parameter)(const cuassay_host*, const char* name, cuassay_value* out);

  /* In setup, before the first use of any feature: replaces the described needs for this point
   * and starts CUDA if they include it. Later calls add to them. On anything but CUASSAY_OK,
   * use none of them and return that status. If setup never calls it, the described needs are
   * applied when setup returns. */
  cuassay_status (*require)(const cuassay_host*, uint32_t features);
  /* In setup: replaces the described timing. A point without a GPU is always timed by wall. */
  void (*set_timing)(const cuassay_host*, int32_t timing);

  /* Once a GPU is required: its ordinal, for cudaSetDevice, and a cudaStream_t that the runner
   * owns. Otherwise -1 and NULL. */
  int32_t (*device)(const cuassay_host*);
  void* (*stream)(const cuassay_host*);

  /* Records a declared metric; reals must be finite. Of the numbers and booleans recorded in
   * after_sample the row holds the median, and otherwise the last value. */
  cuassay_status (*record)(const cuassay_host*, const char* name, const cuassay_value*);
  /* Bytes moved and operations done by one run, for `bandwidth` and `flops`; 0 for neither. */
  cuassay_status (*set_work)(const cuassay_host*, double bytes, double operations);
  /* Where to write the file `name` for this point. The name cannot hold a folder. */
  cuassay_status (*artifact)(const cuassay_host*, const char* name, const char** path);

  void (*log)(const cuassay_host*, const char* text);
  void (*explain)(const cuassay_host*, const char* cause);
};

typedef struct cuassay_plugin {
  uint32_t abi_version; /* CUASSAY_ABI_VERSION */
  uint32_t size;
  const char* name;

  /* Must be quick, and must not start CUDA. */
  cuassay_status (*describe)(const cuassay_describer*);
  /* Allocates and fills inputs. destroy follows only if this returns CUASSAY_OK. */
  cuassay_status (*setup)(const cuassay_host*, void** instance);
  /* Does the work once. This alone is timed. */
  cuassay_status (*run)(const cuassay_host*, void* instance);
  /* Checks the whole output of the last run, which has finished, against a reference. */
  cuassay_status (*verify)(const cuassay_host*, void* instance);
  /* Records metrics, work and artifacts. `time` is the median, in seconds. */
  cuassay_status (*report)(const cuassay_host*, void* instance, double time);
  void (*destroy)(void* instance);

  /* These may be NULL, or lie beyond `size`. */

  /* Restores inputs and poisons outputs, so that stale data cannot pass. May enqueue. */
  cuassay_status (*reset)(const cuassay_host*, void* instance);
  /* Records values of the run that has just finished. */
  cuassay_status (*after_sample)(const cuassay_host*, void* instance);
} cuassay_plugin;

/* The table lives as long as the library. */
__attribute__((visibility("default"))) const cuassay_plugin* cuassay_plugin_entry(void);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
