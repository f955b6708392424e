backfilling:
  datasets: [kth-sp2, sdsc-sp2, ctc-sp2, sdsc-blue, cea-curie, nextflow-eager, nextflow-methylseq]
  loads: [0.8, 1.0, 1.1] # factors on each log's rate of arrivals
  most_jobs: null # of each log; null replays it whole
  confirm_on: [hpc2n, ricc, sdsc-ds, sandia-ross, llnl-atlas, cerit-sc, mira, theta, mason] # real traces that had no part in the design
