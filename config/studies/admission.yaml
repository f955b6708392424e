admission:
  # Add azure-2017 to download Azure's 2017 VM table (156 MB), and replay it instead of Alibaba's.
  datasets: [alibaba-dlrm, azure-packing]
  model_runs: 3600 # of mean and of cantelli; admission/report/design.py has the others' shares
  replay_runs: 12000 # of each policy
