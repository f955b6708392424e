# schedlab sweep examples/workflows.yaml -o results/my-experiment
# In Python, help(schedlab.run_experiment) explains each key.
version: 2
study: workflows
traces: alibaba-2018
policies:
  react: {autoscaler: react}
  mine: {autoscaler: "policies/workflows.py:recent_peak"}
grid:
  arrivals: drawn
  days: 0.1
seeds: 5
baseline: react
