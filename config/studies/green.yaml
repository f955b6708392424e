green:
  datasets: ["google-2011:0-13"] # any range of the parts 0-499; each is about 84 minutes
  overcommits: [1.25, 2.0] # beside the default of 1.4
  linkages: [average, complete] # beside Ward's
  repeats: 4 # trials in each of the four blocks, each with its own groups
  confirm_on: [google-2011-day14] # real traces that had no part in the design
