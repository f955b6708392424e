"""The steps that fetch, prepare and model the catalog's traces."""

from importlib import import_module

from schedlab.experiments import loading, synthetic
from schedlab.traces import catalog
from schedlab.traces.download import fetch


def download(name: str) -> None:
    fetch(catalog.dataset(name))


def prepare(name: str, origin: str) -> None:
    print(loading.prepare(catalog.dataset(name), origin))


def prepare_part(name: str, number: str) -> None:
    loading.prepare_part(catalog.dataset(name), int(number))


def refit() -> None:
    lumos = import_module("schedlab.preference.report.lumos")  # no other step depends on it
    for dataset in catalog.datasets().values():
        if dataset.generator:
            synthetic.refit(dataset, loading.prepare(dataset, "real"))
            print(f"fitted {dataset.name}")
    lumos.refit()
    print("summarised lumos")
