type: object
additionalProperties: false
required: [datasets, draws, large_draws, days, busy_cores, pool_tasks]
properties:
  datasets:
    enum:
      - [wfinstances, wta-pegasus, wta-askalon, wta-shell, alibaba-2018]
      - [wfinstances, wta-pegasus, wta-askalon, wta-shell, alibaba-2018, pegasus-dax]
  draws: {type: integer, minimum: 1, maximum: 100}
  large_draws: {type: integer, minimum: 1, maximum: 100}
  days: {type: number, minimum: 0.1, maximum: 30}
  busy_cores: {type: number, minimum: 0.5, maximum: 400}
  pool_tasks: {type: [integer, "null"], minimum: 500, maximum: 400000}
  confirm_on:
    type: array
    uniqueItems: true
    items: {enum: [wta-askalon-ee2, wta-galaxy]}
