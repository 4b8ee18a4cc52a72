name: "my_plugin"
description: Find the best block size for each length of vector.
steps:
  - plugin: build/my_plugin.so # relative to this file
    sweep:
      elements: [1M, 4Mi]
      block_size: {from: 64, to: 1024, times: 2}
    select: {min: time, per: [elements]}
