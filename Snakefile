"""download -> prepare -> engines -> experiments -> notebooks -> claims -> paper.

Each study is also a target of its own. Beside a job's log are its time and memory.
"""

import os
from pathlib import Path

from snakemake import benchmark as sampling

from schedlab.pipeline.plan import Plan
from schedlab.pipeline.provenance import Provenance, recorded_cpu_s

# Sampling each young job twice a second, as Snakemake would, takes a twentieth of the whole run.
sampling.BENCHMARK_INTERVAL_SHORT = 2
# Let a job reuse its large arrays' memory. Mapping it afresh takes a quarter of a workflow's run.
os.environ.setdefault("GLIBC_TUNABLES", "glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=4000000000")


configfile: "config/config.yaml"


for study_config in sorted(Path("config/studies").glob("*.yaml")):

    configfile: study_config


plan = Plan(config)  # validates the config, and settles `traces: auto` for each dataset
RESULTS, DATA, STEP = plan.results, plan.data, plan.step
SUMMARIES = expand(f"{RESULTS}/{{study}}/summary.json", study=plan.studies)
LOGGED = " 2>&1 | tee {log:q}"
STARTED = []  # the run's provenance, once it has begun
# Whatever is no experiment goes first, and then the longest ones, so that no core idles at the end.
REFERENCE_CPU_S, FIRST = recorded_cpu_s(Path("results/reference")), 10**6
PREPARE_INPUTS = {}  # for datasets that `rules/` prepares in pieces


wildcard_constraints:
    study="|".join(plan.studies),
    origin="real|synthetic",
    dataset="[^/]+",


rule all:
    default_target: True
    input:
        f"{RESULTS}/claims.csv",
        f"{RESULTS}/estimates.csv",
        f"{RESULTS}/paper.pdf",
        f"{RESULTS}/supplement.pdf",


rule download:
    output:
        touch(f"{DATA}/raw/{{dataset}}.checked"),
    params:
        files=lambda wildcards: plan.checksums(wildcards.dataset),
    priority: FIRST
    log:
        f"{DATA}/raw/logs/{{dataset}}.log",
    benchmark:
        f"{DATA}/raw/logs/{{dataset}}.tsv"
    shell:
        "{STEP} download {wildcards.dataset:q}" + LOGGED


for extra_rules in sorted(Path("rules").glob("*.smk")):

    include: extra_rules


rule prepare:
    input:
        lambda w: plan.prepare_inputs(w.dataset, w.origin),
        lambda w: PREPARE_INPUTS.get(w.dataset, []) if w.origin == "real" else [],
    output:
        f"{DATA}/prepared/{{origin}}/{{dataset}}/trace.json",
    priority: FIRST
    log:
        f"{DATA}/prepared/logs/{{origin}}-{{dataset}}.log",
    benchmark:
        f"{DATA}/prepared/logs/{{origin}}-{{dataset}}.tsv"
    shell:
        "{STEP} prepare {wildcards.dataset:q} {wildcards.origin}" + LOGGED


rule engine:
    input:
        code=lambda wildcards: plan.engine_code(wildcards.study),
        traces=lambda wildcards: plan.traces(wildcards.study),
    output:
        f"{RESULTS}/{{study}}/engine.csv",
    params:
        source=lambda wildcards: plan.source(wildcards.study),
    priority: FIRST
    log:
        f"{RESULTS}/logs/{{study}}-engine.log",
    benchmark:
        f"{RESULTS}/logs/{{study}}-engine.tsv"
    shell:
        "{STEP} engine {wildcards.study} {params.source} {output:q}" + LOGGED


rule experiment:
    """A notebook's cells with one `experiment:` tag. They leave their runs in the cache."""
    input:
        notebook=lambda wildcards: plan.studies[wildcards.study],
        code=lambda wildcards: plan.code(wildcards.study),
        traces=lambda wildcards: plan.traces(wildcards.study),
        engines=lambda wildcards: plan.engines(wildcards.study),
    output:
        touch(f"{RESULTS}/logs/{{study}}-{{name}}.done"),
    params:
        parameters=lambda wildcards: plan.parameters(wildcards.study),
    priority: lambda wildcards: 1 + REFERENCE_CPU_S.get(f"{wildcards.study}-{wildcards.name}", 0)
    log:
        f"{RESULTS}/logs/{{study}}-{{name}}.log",
    benchmark:
        f"{RESULTS}/logs/{{study}}-{{name}}.tsv"
    shell:
        "{STEP} experiment {input.notebook:q} {wildcards.name:q} {params.parameters:q} {threads}"
        + LOGGED


rule notebook:
    input:
        experiments=lambda wildcards: plan.experiments(wildcards.study),
        engines=lambda wildcards: plan.engines(wildcards.study),
        notebook=lambda wildcards: plan.studies[wildcards.study],
        code=lambda wildcards: plan.code(wildcards.study),
        traces=lambda wildcards: plan.traces(wildcards.study),
    output:
        summary=f"{RESULTS}/{{study}}/summary.json",
        notebook=f"{RESULTS}/{{study}}/notebook.ipynb",
        html=report(f"{RESULTS}/{{study}}/notebook.html", category="{study}"),
        tables=directory(f"{RESULTS}/{{study}}/tables"),
        figures=report(
            directory(f"{RESULTS}/{{study}}/figures"), patterns=["{name}.png"], category="{study}"
        ),
    params:
        parameters=lambda wildcards: plan.parameters(wildcards.study),
    priority: FIRST
    log:
        f"{RESULTS}/logs/{{study}}.log",
    benchmark:
        f"{RESULTS}/logs/{{study}}.tsv"
    shell:
        "{STEP} notebook {input.notebook:q} {output.notebook:q} {params.parameters:q} {threads}"
        + LOGGED


rule tutorial:
    input:
        notebook="notebooks/00-{name}.ipynb",
        code=plan.step_code("notebook"),
        traces=plan.traces("consolidation"),
    output:
        f"{RESULTS}/{{name,tutorial.*}}/notebook.ipynb",
    threads: 2
    log:
        f"{RESULTS}/logs/{{name}}.log",
    benchmark:
        f"{RESULTS}/logs/{{name}}.tsv"
    shell:
        "{STEP} notebook {input.notebook:q} {output:q} {{}} {threads}" + LOGGED


rule claims:
    input:
        summaries=SUMMARIES,
        code=plan.step_code("ledger"),
    output:
        claims=report(f"{RESULTS}/claims.csv", category="paper"),
        estimates=report(f"{RESULTS}/estimates.csv", category="paper"),
    log:
        f"{RESULTS}/logs/claims.log",
    benchmark:
        f"{RESULTS}/logs/claims.tsv"
    shell:
        "{STEP} ledger {output.claims:q} {input.summaries:q}" + LOGGED


rule effects:
    input:
        summaries=SUMMARIES,
        code=plan.step_code("effects"),
    output:
        svg=f"{RESULTS}/effects.svg",
        png=report(f"{RESULTS}/effects.png", category="paper"),
    log:
        f"{RESULTS}/logs/effects.log",
    benchmark:
        f"{RESULTS}/logs/effects.tsv"
    shell:
        "{STEP} effects {output.svg:q} {input.summaries:q}" + LOGGED


rule typeset:
    input:
        summaries=SUMMARIES,
        figure=rules.effects.output.svg,
        source=plan.paper_sources(*plan.studies) + ["paper/{document}.typ"],
    output:
        report(f"{RESULTS}/{{document,paper|supplement}}.pdf", category="paper"),
    log:
        f"{RESULTS}/logs/{{document}}.log",
    benchmark:
        f"{RESULTS}/logs/{{document}}.tsv"
    shell:
        "{STEP} paper {wildcards.document}.typ {output:q} {input.summaries:q}" + LOGGED


rule paper:
    input:
        f"{RESULTS}/paper.pdf",


rule reword:
    """Typeset the paper and its supplement from the reference's results, without a simulation."""
    params:
        summaries=expand("results/reference/{study}/summary.json", study=plan.studies),
    shell:
        "for name in paper supplement; do"
        " {STEP} paper $name.typ {RESULTS:q}/reworded/$name.pdf {params.summaries}; done"


rule section:
    input:
        summary=f"{RESULTS}/{{study}}/summary.json",
        source=lambda wildcards: plan.paper_sources(wildcards.study) + ["paper/section.typ"],
    output:
        f"{RESULTS}/{{study}}/section.pdf",
    log:
        f"{RESULTS}/logs/{{study}}-section.log",
    benchmark:
        f"{RESULTS}/logs/{{study}}-section.tsv"
    shell:
        "{STEP} paper section.typ {output:q} {input.summary:q}" + LOGGED


for study in plan.studies:

    rule:
        name:
            study
        input:
            f"{RESULTS}/{study}/section.pdf",

    rule:
        name:
            f"verify_{study}"
        input:
            f"{RESULTS}/{study}/summary.json",
        params:
            study=study,
        shell:
            "{STEP} verify {RESULTS:q} results/reference {params.study}"


rule verify:
    """Compare this run with results/reference, and name each estimate that moved."""
    input:
        rules.all.input,
    shell:
        "{STEP} verify {RESULTS:q} results/reference"


rule reference:
    """Replace results/reference, the README's findings, the page of claims and the shipped rivals with this run on real traces."""
    input:
        rules.all.input,
        expand(rules.tutorial.output, name=["tutorial", "tutorial-learning", "tutorial-clusters"]),
    shell:
        "{STEP} reference {RESULTS:q} results/reference"


rule manual:
    """Write the API reference, and the tables of built-in policies in the studies' pages."""
    shell:
        "{STEP} manual docs"


rule refit:
    """Fit the shipped models to the real traces again, and summarise Lumos again."""
    input:
        lambda _: plan.modelled_traces(),
    shell:
        "{STEP} refit"


onstart:
    plan.lock_results()
    # With a limit on the rate of jobs, Snakemake looks at all waiting jobs ever more often, until
    # that takes a core. We have too few jobs to need one, and no option turns it off.
    workflow.scheduler.job_rate_limiter = None
    STARTED.append(Provenance(workflow.resource_settings.cores))


onsuccess:
    STARTED[0].write(Path(RESULTS), SUMMARIES)
    print(plan.closing_words(), end="")
