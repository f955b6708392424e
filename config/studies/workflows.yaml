workflows:
  datasets: [wfinstances, wta-pegasus, wta-askalon, wta-shell, alibaba-2018, pegasus-dax]
  draws: 5 # of arrivals, for each trace
  large_draws: 2 # for autoscalers, on the two traces with millions of tasks in a draw
  days: 2 # that a draw lasts
  busy_cores: 200 # a draw's mean load; the clusters are sized from it
  pool_tasks: null # if given, a draw for TaskFlow is cut short at about so many tasks
  confirm_on: [wta-askalon-ee2, wta-galaxy] # real traces that had no part in the design
