name: tune-occupancy
description: Find the best launch shape, then hold it to the memory bandwidth.
vars:                       # override with --set elements=64Mi
  elements: 16Mi
measure:                    # defaults for every step; a step may have its own
  precision: 0.5%
steps:
  - id: scan
    plugin: occupancy
    params:
      elements: $(vars.elements)
    sweep:                  # every combination; the last axis changes fastest
      kernel: [scalar, vector]
      block_size: {from: 32, to: 1024, times: 2}     # or step: 32; both ends included
    where: kernel == 'vector' or block_size >= 64
    select: {min: time}
  - id: confirm
    plugin: occupancy
    params: {kernel: $(scan.kernel), block_size: $(scan.block_size)}
    sweep:
      elements: [256Mi, 1Gi]
    expect:
      - bandwidth >= 0.9 * scan.bandwidth
