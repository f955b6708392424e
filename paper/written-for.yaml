# The verdicts for which the paper's conclusions are written. A run that gives others leaves them out.
consolidation-1: holds at another size
consolidation-2: holds
consolidation-3: holds at another size
consolidation-4: holds at another size
consolidation-5: inconclusive
consolidation-6: contradicted
consolidation-7: not tested
consolidation-8: holds at another size
backfilling-1: inconclusive
backfilling-2: no material effect
backfilling-3: no material effect
backfilling-4: inconclusive
backfilling-5: holds
backfilling-6: holds
workloads-1: depends on the trace
workloads-2: holds
workloads-3: holds
admission-1: inconclusive
admission-2: inconclusive
admission-3: inconclusive
admission-4: inconclusive
preference-1: holds
preference-2: holds
preference-3: holds
preference-4: inconclusive
green-1: inconclusive
green-2: no material effect
green-3: holds
green-4: contradicted
workflows-1: inconclusive
workflows-2: inconclusive
workflows-3: inconclusive
workflows-4: inconclusive
workflows-5: inconclusive
telemetry-1: inconclusive
telemetry-2: holds
