"""An experiment file in shards, on this machine or on a cluster.

./run snakemake -s experiment.smk --profile profiles/slurm --config experiment=FILE output=DIR
"""

import shlex
import sys
from pathlib import Path

from schedlab import InputError
from schedlab.core.settings import read_yaml
from schedlab.pipeline.plan import check
from schedlab.pipeline.shards import inputs_of

try:
    check(config, read_yaml(Path(workflow.basedir, "config/sharding.schema.yaml")))
    EXPERIMENT, OUTPUT, SHARDS = config["experiment"], config["output"], config.get("shards", 8)
    INPUTS = inputs_of(EXPERIMENT)
except InputError as error:
    sys.exit(f"schedlab: {error}")
PYTHON = shlex.quote(sys.executable)


rule gather:
    localrule: True
    input:
        expand(f"{OUTPUT}/shards/{{shard}}-of-{SHARDS}", shard=range(SHARDS)),
    output:
        f"{OUTPUT}/report.html",
    shell:
        "{PYTHON} -m schedlab sweep {EXPERIMENT:q} -o {OUTPUT:q} --cores 1"


rule fetch:
    localrule: True
    input:
        INPUTS,
    output:
        touch(f"{OUTPUT}/shards/fetched"),
    params:
        experiment=EXPERIMENT,
    shell:
        "{PYTHON} -m schedlab.pipeline fetch {params.experiment:q}"


rule shard:
    input:
        rules.fetch.output,
    output:
        touch(f"{OUTPUT}/shards/{{shard,[0-9]+}}-of-{SHARDS}"),
    threads: 1
    shell:
        "{PYTHON} -m schedlab sweep {EXPERIMENT:q} -o {OUTPUT:q} --cores {threads}"
        " --shard {wildcards.shard}/{SHARDS}"
