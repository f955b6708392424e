admission:
  model_runs: 40
  replay_runs: 1000
