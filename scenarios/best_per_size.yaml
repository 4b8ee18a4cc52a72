name: best-per-size
description: The best launch shape for each array size, and what it gains over the textbook's.
vars:
  sizes: [64Ki, 1Mi, 16Mi, 128Mi]     # override with --set sizes=4Mi,32Mi
steps:
  # A rough look at every shape is enough to rank them.
  - id: scan
    plugin: occupancy
    sweep:
      elements: $(vars.sizes)
      kernel: [scalar, vector]
      block_size: {from: 64, to: 1024, times: 2}
    measure: {precision: 2%}
    select: {min: time, per: elements}
    chart: {x: block_size, y: bandwidth, series: kernel}

  # The least of many noisy times is too low, so each winner is measured afresh, interleaved with
  # one element a thread at the block size that the occupancy calculator picks.
  - id: best
    plugin: occupancy
    inherit: scan
    cases:
      - {kernel: scalar, block_size: 0}
      - {}                              # the winner, as inherited
    baseline: {kernel: scalar, block_size: 0}
    key: [elements]
    expect:
      - block_size == 0 or time <= 1.2 * scan.time + 2us
    chart: {x: elements, y: speedup}
