name: health
description: Is this GPU sound? Each limit is relative to the device or to what it just measured.
vars:
  slack: 10%
measure:
  precision: 1%
  max_time: 500ms
steps:
  # The array holds 32 times what L2 does, so this is the speed of device memory.
  - id: memory
    plugin: occupancy
    params:
      elements: $(floor(min(8 * device.l2_size, device.memory / 32)))
    sweep:
      block_size: [128, 256, 512]
    select: {max: bandwidth}

  # Half of all memory is written and checked, and is no slower than the small part above.
  - id: capacity
    plugin: occupancy
    inherit: memory
    params:
      elements: $(floor(device.memory / 8))
    expect:
      - bandwidth >= (1 - vars.slack) * memory.bandwidth

  # The host link: first one way, then the other, then both.
  - id: upload
    plugin: copy_overlap
    params: {method: upload}
  - id: download
    plugin: copy_overlap
    params: {method: download}
    expect:
      - bandwidth >= upload.bandwidth / 2 and bandwidth <= 2 * upload.bandwidth
      - device.pcie_width == device.pcie_max_width
  - id: duplex
    plugin: copy_overlap
    params: {method: duplex}
    expect:
      - device.copy_engines < 2 or bandwidth >= (1 - vars.slack) * upload.bandwidth

  # Independent kernels really do run at once.
  - id: concurrency
    plugin: concurrent_kernels
    params: {kernels: 8, duration: 1ms}
    expect:
      - peak_concurrency == kernels

  # After all that work, and for seconds on end, memory is as fast as it was at first.
  - id: sustained
    plugin: occupancy
    inherit: memory
    measure: {min_samples: 2000, max_time: 3s}
    expect:
      - bandwidth >= (1 - vars.slack) * memory.bandwidth
      - throttled <= vars.slack * samples
