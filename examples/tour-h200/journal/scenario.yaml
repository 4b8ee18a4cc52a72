name: tour
description: The main lesson of each shipped experiment, in a few seconds.
measure:
  min_samples: 6
  max_time: 500ms
  precision: 2%
steps:
  # Take the host out of the loop, and keep the data on chip.
  - plugin: jacobi
    sweep:
      method: [stream, graph_while, persistent]
    baseline: {method: stream}

  # Keep both directions of the bus busy.
  - plugin: copy_overlap
    sweep:
      method: [serial, streams, pipeline]
    baseline: {method: serial}

  # Short kernels overlap only as fast as they can be launched.
  - plugin: concurrent_kernels
    params: {kernels: 128, duration: 100us}
    sweep:
      method: [serial, streams, graph]
    baseline: {method: serial}

  # Bytes in flight matter more than occupancy.
  - plugin: occupancy
    params: {elements: 64Mi}
    sweep:
      block_size: [32, 128, 256, 1024]
      kernel: [scalar, vector]
    baseline: {kernel: scalar}
    chart: {x: block_size, y: bandwidth, series: kernel}

  # Pin the memory, then hide the work behind the upload.
  - plugin: unified_memory
    params: {n: 2048}
    sweep:
      strategy: [zero_copy, pageable_async, pinned_async, pinned_pipelined]
    chart: {y: device_time}
