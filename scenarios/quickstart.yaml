name: quickstart
description: One linear system, solved on the CPU and then in five ways on the GPU.
gpu: optional
steps:
  - plugin: jacobi
    params: {n: 512}
    sweep:
      method: [cpu, stream, graph_set_params, graph_update, graph_while, persistent]
    measure: {min_samples: 6, max_time: 500ms}
