# schedlab sweep examples/green.yaml -o results/my-experiment
# In Python, help(schedlab.run_experiment) explains each key.
version: 2
study: green
traces: google-2011
policies:
  first-fit: {placement: first-fit}
  best-fit: {placement: best-fit}
  mine: {placement: "policies/green.py:balanced"}
baseline: first-fit
