name: concurrent-kernels
description: When kernels overlap, and what stops them.
measure:
  min_samples: 6
  max_time: 300ms
steps:
  # The problem of NVIDIA's concurrentKernels: eight kernels of 10 ms take 10 ms, not 80.
  - id: sample
    plugin: concurrent_kernels
    sweep:
      method: [serial, streams, graph]
    expect:
      - method == 'serial' or peak_concurrency == 8

  # Short kernels end before the host has launched the rest. A graph takes the host out of it.
  - id: short
    plugin: concurrent_kernels
    params: {duration: 100us}
    sweep:
      kernels: {from: 2, to: 512, times: 4}
      method: [streams, graph]
    baseline: {method: streams}
    chart: {x: kernels, y: time, series: method}

  # Kernels overlap only while the device has room for their blocks.
  - id: crowded
    plugin: concurrent_kernels
    params: {duration: 1ms, threads: 1024}
    sweep:
      blocks: {from: 1, to: 256, times: 4}
    chart: {x: blocks, y: peak_concurrency}
