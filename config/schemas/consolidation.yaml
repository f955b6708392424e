type: object
additionalProperties: false
required: [datasets, days, shuffles]
properties:
  datasets: {enum: [[planetlab, google-vms], [planetlab]]}
  days: {type: integer, minimum: 4, maximum: 10}
  shuffles: {type: integer, minimum: 1, maximum: 1000}
  confirm_on:
    type: array
    uniqueItems: true
    items: {enum: [bitbrains-100]}
