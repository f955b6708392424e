type: object
additionalProperties: false
required: [datasets, model_runs, replay_runs]
properties:
  datasets:
    type: array
    uniqueItems: true
    items: {enum: [alibaba-dlrm, azure-packing, azure-2017]}
    allOf: [{contains: {const: alibaba-dlrm}}, {contains: {const: azure-packing}}]
  model_runs: {type: integer, minimum: 40, maximum: 100000}
  replay_runs: {type: integer, minimum: 1000, maximum: 1000000}
