name: unified-memory
description: >-
  What each way of sharing memory with the GPU costs, and how much of the cost overlap hides.
  Add --without managed-memory to leave the managed strategies out.
measure:
  max_time: 100ms
steps:
  # The table of NVIDIA's UnifiedMemoryPerf: its strategies and sizes, with a tiled kernel.
  - id: sample
    plugin: unified_memory
    params: {kernel: tiled}
    sweep:
      n: {from: 32, to: 2048, times: 2}
      strategy: [managed, managed_prefetch, managed_prefetch_async, managed_attach, zero_copy,
                 pageable, pageable_async, pinned, pinned_async]
    chart: {x: n, y: time, series: strategy}

  # With a fast kernel the bus is the limit, and a pipeline hides most of the rest behind the upload.
  - id: overlap
    plugin: unified_memory
    sweep:
      n: {from: 256, to: 4096, times: 2}
      strategy: [pinned_async, pinned_pipelined]
    chart: {x: n, y: device_time, series: strategy}

  # Where the time goes. The host's own reads and writes can outweigh all that the GPU does.
  - id: phases
    plugin: unified_memory
    params: {n: 2048}
    sweep:
      strategy: [managed, managed_prefetch_async, zero_copy, pageable_async, pinned_async,
                 pinned_pipelined]
