type: object
additionalProperties: false
required: [datasets, overcommits, linkages, repeats]
properties:
  datasets:
    type: array
    minItems: 1
    maxItems: 1
    items: {type: string, pattern: "^google-2011(:[0-9]+(-[0-9]+)?)?$"}
  overcommits:
    type: array
    minItems: 1
    uniqueItems: true
    items: {type: number, minimum: 0.01, maximum: 100}
  linkages:
    type: array
    uniqueItems: true
    items: {enum: [average, complete, single]}
  repeats: {type: integer, minimum: 1, maximum: 100}
  confirm_on:
    type: array
    uniqueItems: true
    items: {enum: [google-2011-day14]}
