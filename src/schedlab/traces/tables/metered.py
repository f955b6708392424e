"""The canonical tables of a cluster whose tasks were recorded beside its power meter.

The main table has a row for each task, in order of submission: `task`, `submit_s` (since 1970),
`run_s`, `cores`, and `nodes`, the whole nodes that it takes. There are two extra tables:

- `use`: each task's consecutive CPU readings. `row` is the task's place in the main table,
  `offset_s` counts from its start, and `use`, a fraction of its capacity, holds for `length_s`.
- `meter`: the whole cluster's `power_w` from `time_s` until the next row.

The details give `nodes`, and the `idle_w` and `full_w` of one node.
"""

KIND = "metered-tasks"
