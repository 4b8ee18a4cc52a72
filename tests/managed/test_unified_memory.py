"""The strategies of unified_memory that allocate managed memory. Run only on request."""

from sweeps import fault_reasons, sanitized, sweep, verified

PLUGIN = "unified_memory"
KERNELS = ["tiled", "cublas"]


def test_faulting_and_attaching_are_right_at_any_size(cuassay):
    verified(cuassay, PLUGIN, n=[1, 33, 1024], kernel=KERNELS,
             strategy=["managed", "managed_attach"])


def test_prefetching_is_right_at_any_size_where_the_device_has_it(cuassay):
    text = sweep(PLUGIN, n=[1, 33, 1024], kernel=KERNELS,
                 strategy=["managed_prefetch", "managed_prefetch_async"])
    rows = cuassay.scenario(text, code=None).rows()
    assert len(rows) == 12
    cannot = "concurrentManagedAccess" in rows[0]["reason"]
    assert {row["status"] for row in rows} == {"skipped" if cannot else "ok"}


def test_planted_faults_are_found(cuassay):
    fault_reasons(cuassay, PLUGIN, [{"strategy": "managed", "fault": "skipped_run"},
                                    {"strategy": "managed_attach", "fault": "last_element"}], n=100)


def test_compute_sanitizer_finds_nothing(cuassay):
    sanitized(cuassay, PLUGIN, n=33, kernel="tiled", strategy=["managed", "managed_attach"])
