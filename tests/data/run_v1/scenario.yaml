name: recorded
description: Uses each kind of record that version 1 has without a GPU.
gpu: optional
seed: 7
vars: {offset: 0}
measure: {min_samples: 6, max_samples: 6}
steps:
  - id: scan
    plugin: fixture
    params: {y: $(vars.offset), delay: 20us, save: true}
    sweep: {x: [2, 3], method: [fast, slow]}
    baseline: {method: fast}
    select: {min: score}
  - id: holes
    plugin: fixture
    params: {label: "=a,\"ż\"\n"}
    sweep: {method: [fast, wrong, error, skip, gpu]}
    tolerate: [wrong, error]
  - id: confirm
    plugin: fixture
    params: {x: $(scan.x), delay: 20us}
    sweep: {size: [1KiB, 1MiB]}
    measure: {repeats: 2}
    expect: [size > 1KiB]
    tolerate: [unmet]
