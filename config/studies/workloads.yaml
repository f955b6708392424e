workloads:
  datasets: # the last may be left out
    [planetlab, bitbrains, nextflow-eager, nextflow-methylseq,
     kth-sp2, sdsc-sp2, ctc-sp2, sdsc-blue, cea-curie, google-vms]
  logs: 5 # how many of the batch logs to model
  seeds: 10 # logs generated from each model, to be scheduled
  thinning: 1 # 2 keeps every second VM and the first half of each log, and so on
  confirm_on: [bitbrains-100, hpc2n, ricc, sdsc-ds, sandia-ross, llnl-atlas, cerit-sc, mira, theta, mason] # real traces that had no part in the design
