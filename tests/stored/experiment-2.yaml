version: 2
study: workflows
traces: [../traces/cases/wfformat-1.6.json]
policies:
  first come: {order: fcfs}
  longest path: {order: rank}
grid: {cores: 4}
baseline: first come
metrics: [makespan_s]
