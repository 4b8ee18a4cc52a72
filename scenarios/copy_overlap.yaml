name: copy-overlap
description: How much of a transfer can hide behind another, or behind a kernel.
measure:
  max_time: 200ms
steps:
  # What NVIDIA's simpleMultiCopy prints: each stage alone, then all three in turn and overlapped.
  - id: stages
    plugin: copy_overlap
    sweep:
      method: [upload, download, duplex, kernel]
    chart: {x: method, y: time}
  - id: sample
    plugin: copy_overlap
    sweep:
      method: [serial, streams, pipeline]
    baseline: {method: serial}
    chart: {x: method, y: bandwidth}

  # Overlapped, the kernel is free until it takes as long as the copies.
  - id: work
    plugin: copy_overlap
    sweep:
      work: {from: 5, to: 3645, times: 3}
      method: [serial, pipeline]
    chart: {x: work, y: time, series: method}

  # Large chunks leave the bus idle at both ends of the run, and small ones pay for each copy.
  - id: chunks
    plugin: copy_overlap
    sweep:
      chunk_size: {from: 64KiB, to: 64MiB, times: 4}
    chart: {x: chunk_size, y: bandwidth}

  # Copies of pageable memory block the host, which leaves little to overlap.
  - id: pageable
    plugin: copy_overlap
    sweep:
      host_memory: [pinned, pageable]
      method: [serial, pipeline]
    chart: {x: host_memory, y: bandwidth, series: method}
