"""What the notebooks share: stored runs, prose and tables that quote results, and controls."""

from schedlab.notebook.controls import explore
from schedlab.notebook.prose import source, verdicts
from schedlab.notebook.starting import start
from schedlab.notebook.tables import ranking, table

__all__ = ["explore", "ranking", "source", "start", "table", "verdicts"]
