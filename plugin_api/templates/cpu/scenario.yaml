name: "my_plugin"
description: Find the best tile size.
measure:
  max_time: 200ms
steps:
  - plugin: build/my_plugin.so # relative to this file
    sweep:
      tile: {from: 4, to: 256, times: 4}
    select: {min: time}
