"""What the Snakefile needs to know: the studies, their parameters, and what each depends on."""

import json
import os
import shlex
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from schedlab.core.errors import InputError
from schedlab.core.files import data_folder, locked
from schedlab.core.sources import fingerprint, imports_in, sources, with_settings
from schedlab.experiments import loading, studies
from schedlab.pipeline import cells
from schedlab.traces import catalog


def validate(config: dict[str, Any], folder: Path = Path("config/schemas")) -> None:
    schemas = {path.stem: yaml.safe_load(path.read_bytes()) for path in folder.glob("*.yaml")}
    schema = schemas.pop("config")
    schema["properties"] |= schemas
    check(config, schema)


def check(config: dict[str, Any], schema: dict[str, Any]) -> None:
    errors = jsonschema.Draft202012Validator(schema).iter_errors(config)
    if error := jsonschema.exceptions.best_match(errors):
        raise InputError(f"{'.'.join(['config', *map(str, error.path)])}: {error.message}")


def _local(paths: Iterable[Path]) -> list[str]:
    """Paths within the checkout are relative, so that moving it reruns nothing."""
    here = Path.cwd()
    return [str(path.relative_to(here) if path.is_relative_to(here) else path) for path in paths]


class Plan:
    def __init__(self, config: dict[str, Any]) -> None:
        self._config, self._held = config, ExitStack()
        notebooks = {
            path.stem.partition("-")[2]: path for path in Path("notebooks").glob("*.ipynb")
        }
        self.studies = {name: notebooks[name] for name in notebooks.keys() & config.keys()}
        self.studies = dict(sorted(self.studies.items(), key=lambda item: item[1]))
        try:
            validate(config)
            names = {name for study in self.studies for name in config[study]["datasets"]}
            self._datasets = {name: catalog.dataset(name) for name in sorted(names)}
            with ThreadPoolExecutor(len(names) + 1) as pool:  # each may wait for a silent server
                origins = pool.map(self._resolve_origin, self._datasets)
                resolved = dict(zip(self._datasets, origins, strict=True))
        except InputError as error:
            sys.exit(f"schedlab: {error}")
        self.results = os.path.normpath(config["results"])
        self.data = _local([data_folder()])[0]
        self.step = f"{shlex.quote(sys.executable)} -m schedlab.pipeline"
        self._origin = {name: origin for name, (origin, _) in resolved.items()}
        self._obstacle = {name: obstacle for name, (_, obstacle) in resolved.items()}

    def lock_results(self) -> None:
        """Keep other runs out of the results' folder, until this process ends."""
        try:
            self._held.enter_context(locked(Path(self.results)))
        except InputError as error:
            sys.exit(f"schedlab: {error}")

    def _resolve_origin(self, name: str) -> tuple[str, str | None]:
        return loading.origin_of(self._datasets[name], self._config["traces"])

    def checksums(self, name: str) -> str:
        return fingerprint([], [(file.path, file.sha256) for file in catalog.dataset(name).files])

    def prepare_inputs(self, name: str, origin: str) -> list[str]:
        downloaded = [f"{self.data}/raw/{name}.checked"] if origin == "real" else []
        return downloaded + _local(loading.ingredients(catalog.dataset(name), origin))

    def _prepared(self, name: str, origin: str) -> str:
        return _local([loading.prepared_folder(catalog.dataset(name), origin) / "trace.json"])[0]

    def traces(self, study: str) -> list[str]:
        own = self._config[study]
        designed_on = [self._prepared(name, self._origin[name]) for name in own["datasets"]]
        new = [] if self._is_quick(study) else own.get("confirm_on", [])
        return designed_on + [self._prepared(name, "real") for name in new]

    def _is_quick(self, study: str) -> bool:
        return self.source(study) != "real" or self._config["scale"] == "quick"

    def modelled_traces(self) -> list[str]:
        modelled = (name for name, dataset in catalog.datasets().items() if dataset.generator)
        return [self._prepared(name, "real") for name in modelled]

    def _text(self, study: str) -> str:
        lines = (
            line for _, text in cells.code_cells(self.studies[study]) for line in text.split("\n")
        )
        return "\n".join(line for line in lines if not line.lstrip().startswith(("%", "!")))

    def _simulators(self, study: str) -> list[str]:
        """The simulating studies that this study's notebook runs by name."""
        return [name for name in studies.NAMES if f'"{name}"' in self._text(study)]

    def code(self, study: str) -> list[str]:
        """The modules that a notebook imports or runs by name, and the data files beside them."""
        by_name = [f"schedlab.{name}" for name in self._simulators(study)]
        public = ["schedlab.experiments.benchmarking", f"schedlab.{study}.suite"]
        files = sources(*imports_in(self._text(study)), *by_name, *public)
        return _local(with_settings(files)) + self.step_code("notebook")

    def engine_code(self, study: str) -> list[str]:
        files = sources(f"schedlab.{study}", f"schedlab.{study}.suite")
        return _local(with_settings(files)) + self.step_code("engines")

    def engines(self, study: str) -> list[str]:
        """The outputs of the jobs that compile a notebook's engines."""
        own = (name for name in self._simulators(study) if name in self.studies)
        return [f"{self.results}/{name}/engine.csv" for name in own]

    def experiments(self, study: str) -> list[str]:
        """The outputs of a notebook's experiment jobs. A quick run is too small to have any."""
        names = [] if self._is_quick(study) else cells.experiments_in(self.studies[study])
        return [f"{self.results}/logs/{study}-{name}.done" for name in names]

    def source(self, study: str) -> str:
        origins = {self._origin[name] for name in self._config[study]["datasets"]}
        return origins.pop() if len(origins) == 1 else "auto"

    def step_code(self, step: str) -> list[str]:
        return _local(sources(f"schedlab.pipeline.{step}"))

    def parameters(self, study: str) -> str:
        """The notebook's parameters as JSON: its own slice of the config, and the common keys."""
        common = {
            "traces": self.source(study),
            "scale": self._config["scale"],
            "seed": self._config["seed"],
            "output": self.results,
        }
        return json.dumps({**common, **self._config[study]}, sort_keys=True)

    def paper_sources(self, *names: str) -> list[str]:
        sections = [
            f"paper/{part}/{name}.typ" for name in names for part in ("sections", "supplement")
        ]
        references = sorted(map(str, Path("paper/references").glob("*.yml")))
        shared = ["paper/lib.typ", "paper/written-for.yaml", "paper/supplement/choices.typ"]
        return [*shared, *sections, *references, *self.step_code("paper")]

    def closing_words(self) -> str:
        missing = [name for name, origin in self._origin.items() if origin == "synthetic"]
        if not missing:
            return ""
        words = (
            f"\nSYNTHETIC traces took the place of: {', '.join(missing)}.\n"
            "The claims that rest on them read 'not tested'.\n"
        )
        if self._config["traces"] == "synthetic":
            return f"{words}For the real traces, run again with `--config traces=real`.\n"
        return words + "".join(
            f"{loading.how_to_get(self._datasets[name])} It failed at {self._obstacle[name]}.\n"
            for name in missing
        )
