workflows:
  draws: 1
  large_draws: 1
  days: 0.1
  busy_cores: 0.6
  pool_tasks: 500
