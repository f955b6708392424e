# Snakemake reads this by itself. With it, a run that was killed can simply be started again.
rerun-incomplete: true
nolock: true
scheduler: greedy # it follows the rules' priorities, and needs no solver
