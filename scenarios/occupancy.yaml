name: occupancy
description: What the block size does to a simple kernel, and why full occupancy is not full speed.
vars:
  elements: 64Mi
steps:
  # The two launches of NVIDIA's simpleOccupancy: 32 threads a block, and the calculator's choice.
  - id: sample
    plugin: occupancy
    params: {kernel: scalar}
    sweep:
      block_size: [32, 0]
    baseline: {block_size: 32}
    expect:
      - block_size == 32 or occupancy == 1

  # Several shapes have full occupancy and differ in speed. Wider accesses matter more than any.
  - id: shapes
    plugin: occupancy
    params: {elements: $(vars.elements)}
    sweep:
      block_size: {from: 32, to: 1024, times: 2}
      kernel: [scalar, vector]
    chart: {x: block_size, y: bandwidth, series: kernel}

  # Shared memory pushes blocks off each SM. The kernel with more bytes in flight suffers less.
  - id: starved
    plugin: occupancy
    params: {elements: $(vars.elements), block_size: 128}
    sweep:
      shared_memory: [0, 16KiB, 24KiB, 32KiB, 48KiB, 64KiB]
      kernel: [scalar, vector]
    chart: {x: shared_memory, y: bandwidth, series: kernel}
