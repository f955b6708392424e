# schedlab sweep examples/consolidation.yaml -o results/my-experiment
# In Python, help(schedlab.run_experiment) explains each key.
version: 2
study: consolidation
traces: [planetlab/*] # each of its days
policies:
  regression: {overload: "lr:1.2"}
  cautious:
    overload: # a list tries each value
      - policies/consolidation.py:cautious:0.8
      - policies/consolidation.py:cautious:0.95
grid:
  semantics: [strict, cloudsim]
seeds: 1
baseline: regression
