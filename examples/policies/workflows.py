"""A queue order and an autoscaler. Try them with

schedlab schedule wfinstances --order examples/policies/workflows.py:most_children
schedlab schedule wfinstances --autoscaler examples/policies/workflows.py:recent_peak:10
"""


def most_children(task):
    """Start the task that most others are waiting for. The lowest answer goes first."""
    return -task.children


def recent_peak(cluster, decisions=4):
    """Supply the highest demand of the last few decisions."""
    return cluster.history[-int(decisions) :].max()
