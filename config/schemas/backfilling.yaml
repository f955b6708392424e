type: object
additionalProperties: false
required: [datasets, loads, most_jobs]
properties:
  datasets:
    const: [kth-sp2, sdsc-sp2, ctc-sp2, sdsc-blue, cea-curie, nextflow-eager, nextflow-methylseq]
  loads:
    type: array
    minItems: 1
    maxItems: 4
    uniqueItems: true
    items: {type: number, minimum: 0.5, maximum: 1.5}
  most_jobs: {type: [integer, "null"], minimum: 1000}
  confirm_on:
    type: array
    uniqueItems: true
    items: {enum: [hpc2n, ricc, sdsc-ds, sandia-ross, llnl-atlas, cerit-sc, mira, theta, mason]}
