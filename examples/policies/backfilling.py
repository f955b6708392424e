"""A runtime predictor, and an order of the queue.

In Python, help(schedlab.backfilling) leads to the fields of each view.

schedlab backfill kth-sp2 --predictor examples/policies/backfilling.py:same_request
schedlab benchmark backfilling --predictor examples/policies/backfilling.py:same_request --dial 0.5..3
"""


def same_request(job, margin=1.2):
    """predictor: a little more than the user's last job with the same request took."""
    for past in range(len(job.past_run_s) - 1, -1, -1):
        if job.past_request_s[past] == job.request_s:
            return margin * job.past_run_s[past]
    return job.request_s


def smallest_area(job):
    """order: the job that is predicted to take the fewest core-seconds goes first."""
    return job.cores * job.prediction_s
