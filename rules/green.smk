"""The Google trace's parts are parsed as parallel jobs, and `prepare` then joins them."""

from schedlab.experiments import loading
from schedlab.traces import catalog

if "green" in plan.studies:
    GOOGLE = catalog.dataset(config["green"]["datasets"][0])
    GOOGLE_PART = f"{DATA}/{loading.part_folder(GOOGLE, '{number}').relative_to(loading.data_folder())}"
    PREPARE_INPUTS[GOOGLE.name] = expand(f"{GOOGLE_PART}/trace.json", number=GOOGLE.parts)

    rule prepare_part:
        input:
            plan.prepare_inputs(GOOGLE.name, "real"),
        output:
            f"{GOOGLE_PART}/trace.json",
        params:
            dataset=GOOGLE.name,
        priority: FIRST
        log:
            f"{DATA}/prepared/logs/google-2011-part-{{number}}.log",
        benchmark:
            f"{DATA}/prepared/logs/google-2011-part-{{number}}.tsv"
        shell:
            "{STEP} prepare_part {params.dataset:q} {wildcards.number}" + LOGGED
