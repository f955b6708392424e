version: 1
study: workflows
traces: [../traces/cases/wfformat-1.6.json]
policies:
  first come: {policy: fcfs}
  longest path: {policy: heft}
grid: {cores: 4}
baseline: first come
metrics: [makespan_s]
