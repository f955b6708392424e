"""A placement policy: the cost of putting a task on a machine that has room for it.

In Python, help(schedlab.green) leads to the fields of each view.

schedlab place google-2011 --placement examples/policies/green.py:balanced
schedlab benchmark green --placement examples/policies/green.py:balanced
"""

import schedlab


@schedlab.symmetric  # it ignores which task this is, and when, so its costs may be remembered
def balanced(candidate, waking=10.0):
    """placement: fill CPU and memory equally, so that neither is stranded. Wake few machines."""
    cpu_left = (candidate.free_cpu - candidate.cpu) / candidate.machine_cpu
    memory_left = (candidate.free_memory - candidate.memory) / candidate.machine_memory
    return abs(cpu_left - memory_left) + waking * ((candidate.tasks == 0) + candidate.asleep)
