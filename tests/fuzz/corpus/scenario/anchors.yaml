---
x-base: &base {plugin: demo, params: &p {n: '3'}}
description: |
  Text. # 文
steps:
  - <<: *base
  - {<<: [*base], id: b, params: {<<: *p, delay: 1 ms}}
...
