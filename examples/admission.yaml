# schedlab sweep examples/admission.yaml -o results/my-experiment
# In Python, help(schedlab.run_experiment) explains each key.
version: 2
study: admission # without traces, it runs its model
policies:
  greedy: {policy: "threshold:1000"}
  mine: {policy: ["policies/admission.py:margin:2", "policies/admission.py:margin:4"]}
grid:
  cores: 2000
  days: 30
seeds: 10
baseline: greedy
