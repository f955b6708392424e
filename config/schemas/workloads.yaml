type: object
additionalProperties: false
required: [datasets, logs, seeds, thinning]
properties:
  datasets:
    enum:
      - [planetlab, bitbrains, nextflow-eager, nextflow-methylseq,
         kth-sp2, sdsc-sp2, ctc-sp2, sdsc-blue, cea-curie]
      - [planetlab, bitbrains, nextflow-eager, nextflow-methylseq,
         kth-sp2, sdsc-sp2, ctc-sp2, sdsc-blue, cea-curie, google-vms]
  logs: {type: integer, minimum: 1, maximum: 5}
  seeds: {type: integer, minimum: 1, maximum: 1000}
  thinning: {type: integer, minimum: 1, maximum: 50}
  confirm_on:
    type: array
    uniqueItems: true
    items: {enum: [bitbrains-100, hpc2n, ricc, sdsc-ds, sandia-ross, llnl-atlas, cerit-sc, mira, theta, mason]}
