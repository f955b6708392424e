# schedlab sweep examples/preference.yaml -o results/my-experiment
# In Python, help(schedlab.run_experiment) explains each key.
version: 2
study: preference
traces: gavel
policies:
  none: {preference: none}
  affinity: {preference: affinity}
  mine: {scheduler: "policies/preference.py:shortest_first"}
grid:
  alone_s: 86400
  profile_error: 0.3
  mode: aggregated
seeds: 5
baseline: none
