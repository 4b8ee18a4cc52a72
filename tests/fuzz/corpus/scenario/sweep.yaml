name: a
seed: 1
gpu: optional
vars: {sizes: [1Ki, 2 MB], m: Graph, two: $(1 + 1)}
measure: {precision: 1%, max_samples: 5, cache: warm}
steps:
  - plugin: demo
    params: {label: "n$(vars.two)", k: $(n * 2)}
    zip: {size: $(vars.sizes), flag: [true, false]}
    sweep:
      n: {from: 1, to: 8, times: 2}
      x: [1, {from: 0, to: 0.3, step: 0.1}]
      method: [stream, $(vars.m)]
    where: n % 2 == 0 or method == 'stream'
    baseline: {method: stream}
    chart: {x: n, y: speedup, kind: lines, log: [x]}
