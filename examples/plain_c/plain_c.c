/* A plugin written straight to the C interface: it times memcpy. */
#include <cuassay/abi.h>
#include <stdlib.h>
#include <string.h>

typedef struct Copy {
  size_t size;
  unsigned char *source, *target;
} Copy;

/* Never zero, which is what reset writes. */
static unsigned char input(const cuassay_host* host, size_t index) {
  return (unsigned char)((host->seed + index) % 251 + 1);
}

static cuassay_status describe(const cuassay_describer* describer) {
  const cuassay_parameter size = {
      .size = sizeof size,
      .name = "size",
      .help = "Bytes to copy",
      .unit = "B",
      .type = CUASSAY_TYPE_INTEGER,
      .default_value = {.type = CUASSAY_TYPE_INTEGER, .integer = 1 << 20},
      .min = {.type = CUASSAY_TYPE_INTEGER, .integer = 1}};
  describer->summary(describer, "Copy host memory");
  describer->parameter(describer, &size);
  return CUASSAY_OK;
}

static void destroy(void* instance) {
  Copy* copy = instance;
  if (copy == NULL) return;
  free(copy->source);
  free(copy->target);
  free(copy);
}

static cuassay_status setup(const cuassay_host* host, void** instance) {
  cuassay_value size;
  const cuassay_status status = host->parameter(host, "size", &size);
  if (status != CUASSAY_OK) return status;

  const size_t bytes = (size_t)size.integer;
  Copy* copy = malloc(sizeof *copy);
  if (copy != NULL) *copy = (Copy){bytes, malloc(bytes), malloc(bytes)};
  if (copy == NULL || copy->source == NULL || copy->target == NULL) {
    destroy(copy);
    host->explain(host, "not enough host memory");
    return CUASSAY_SKIP;
  }
  for (size_t i = 0; i < bytes; ++i) copy->source[i] = input(host, i);
  *instance = copy;
  return CUASSAY_OK;
}

static cuassay_status reset(const cuassay_host* host, void* instance) {
  const Copy* copy = instance;
  (void)host;
  memset(copy->target, 0, copy->size);
  return CUASSAY_OK;
}

static cuassay_status run(const cuassay_host* host, void* instance) {
  const Copy* copy = instance;
  (void)host;
  memcpy(copy->target, copy->source, copy->size);
  return CUASSAY_OK;
}

static cuassay_status verify(const cuassay_host* host, void* instance) {
  const Copy* copy = instance;
  for (size_t i = 0; i < copy->size; ++i) {
    if (copy->target[i] != input(host, i)) {
      host->explain(host, "the copy differs from its source");
      return CUASSAY_WRONG;
    }
  }
  return CUASSAY_OK;
}

static cuassay_status report(const cuassay_host* host, void* instance, double time) {
  const Copy* copy = instance;
  (void)time;
  return host->set_work(host, 2.0 * (double)copy->size, 0);
}

const cuassay_plugin* cuassay_plugin_entry(void) {
  static const cuassay_plugin table = {.abi_version = CUASSAY_ABI_VERSION,
                                       .size = sizeof table,
                                       .name = "plain_c",
                                       .describe = describe,
                                       .setup = setup,
                                       .reset = reset,
                                       .run = run,
                                       .verify = verify,
                                       .report = report,
                                       .destroy = destroy};
  return &table;
}
