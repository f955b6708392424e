consolidation:
  days: 4
  shuffles: 1
