"""From a file or a catalog name to a canonical table."""

from schedlab.traces.tables import jobs, runtimes, vm_cpu  # with which a user builds a trace

__all__ = ["jobs", "runtimes", "vm_cpu"]
