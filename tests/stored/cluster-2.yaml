version: 2
partitions:
  - name: gpu
    also: [debug]
    nodes:
      - {count: 4, cores: 32, gpus: 8, memory_mb: 524288, idle_w: 300, busy_w: 3000}
      - {cores: 16, memory_mb: 65536, idle_w: 100, busy_w: 250}
  - {name: pool, cores: 128, memory_mb: 262144, idle_w: 600, busy_w: 1800}
outages:
  - {start: 7200, end: 9000, partition: gpu, nodes: 2}
priority:
  fair_share: 10000
  half_life_days: 0
  tiers: {debug: 2}
