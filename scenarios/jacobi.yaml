name: jacobi
description: >-
  What it costs to drive an iterative solver from the host, with graphs, or from one kernel,
  and the size at which that stops mattering.
measure:
  min_samples: 3
steps:
  # The problem of NVIDIA's jacobiCudaGraphs, which prints these two figures for CPU and GPU.
  - id: sample
    plugin: jacobi
    sweep:
      method: [cpu, graph_set_params]
    expect:
      - iterations == 2954
      - abs(solution_error - 4.988e-3) < 0.0005e-3

  # A graph saves little while the host still waits for every iteration. Taking the host out of
  # the loop saves much, and keeping the matrix on chip saves most of the rest.
  - id: methods
    plugin: jacobi
    sweep:
      method: [stream, graph_set_params, graph_update, graph_while, persistent]
    baseline: {method: stream}
    expect:
      - iterations == 2954
    chart: {x: method, y: iteration_time}

  # As the matrix outgrows the chip and then L2, every method ends at the memory's bandwidth.
  - id: sizes
    plugin: jacobi
    params: {max_iterations: 200}
    sweep:
      n: {from: 128, to: 16384, times: 2}
      method: [stream, graph_while, persistent]
    chart: {x: n, y: iteration_time, series: method}
