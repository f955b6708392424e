# schedlab sweep examples/backfilling.yaml -o results/my-experiment
# In Python, help(schedlab.run_experiment) explains each key.
version: 2
study: backfilling
traces: [kth-sp2, sdsc-sp2, ctc-sp2]
policies:
  EASY: {predictor: request, order: fcfs}
  EASY++: {predictor: tsafrir, order: sjbf}
  mine: {predictor: "policies/backfilling.py:same_request", order: sjbf}
grid:
  load: [0.9, 1.0]
baseline: EASY
