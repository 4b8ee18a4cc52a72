name: tune-matmul
description: Find the best tiling for each shape, then compare it with cuBLAS.
steps:
  - id: tune
    plugin: build/matmul.so
    cases:
      - {m: 2048, n: 2048, k: 2048}
      - {m: 16384, n: 64, k: 64}
      - {m: 500, n: 300, k: 1001}
    sweep:
      tile: [32, 64, 128]
      patch: [2, 4, 8]
    where: tile / patch <= 32
    select: {min: time, per: [m, n, k]}
  - id: versus
    plugin: build/matmul.so
    inherit: tune
    sweep:
      method: [cublas, tiled]
    baseline: {method: cublas}
