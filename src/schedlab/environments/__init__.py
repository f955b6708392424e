"""Gymnasium environments, for training agents on the same engines that judge the other policies.

Importing this registers `schedlab/Consolidation-v0`, `schedlab/Backfilling-v0` and
`schedlab/Admission-v0`. Their observations and rewards are our own choice.
"""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "the environments need Gymnasium: run pip install gymnasium",
        name=error.name,
    ) from None

from schedlab.environments.admission import AdmissionEnv
from schedlab.environments.backfilling import Agent, BackfillingEnv
from schedlab.environments.consolidation import ConsolidationEnv

__all__ = ["AdmissionEnv", "Agent", "BackfillingEnv", "ConsolidationEnv"]

for _name in ("Admission", "Backfilling", "Consolidation"):
    gymnasium.register(f"schedlab/{_name}-v0", f"{__name__}:{_name}Env")
