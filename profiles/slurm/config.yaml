# Add your cluster's slurm_account and slurm_partition under default-resources.
executor: slurm
scheduler: greedy # it needs no solver
jobs: 100
latency-wait: 60
retries: 1 # a shard that runs out of time goes on from its finished runs
default-resources:
  mem_mb: 2000
  runtime: 120 # minutes
