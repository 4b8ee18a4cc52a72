steps:
  - {id: a, plugin: demo, sweep: {n: [1, 2]}, select: {min: time, per: [n], top: 1}}
  - id: b
    plugin: demo
    params: {label: $(a.artifacts)/f}
    sweep: {k: {from: $(a.n), to: $(device.sm_count)}}
    expect: [time < 2 * a.time]
    tolerate: error
  - {plugin: strict, inherit: b, cases: [{rows: 1}, {rows: $(b.k)}], key: [rows]}
