wfinstances:
  title: WfInstances, runs of Pegasus, Makeflow and Nextflow workflows
  credit: The WfCommons project
  terms: LGPL-3.0
  format: wfformat
  path: wfinstances
  generator: schedlab.workflows.synthetic
  files:
    - path: wfinstances/makeflow/blast/blast-chameleon-large-001.json
      sha256: "17768651498f012a75e04f2d5ffe362529e73b6459d5fbfce909f29e56b26778"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/makeflow/blast/blast-chameleon-large-001.json
    - path: wfinstances/makeflow/blast/blast-chameleon-medium-001.json
      sha256: "49379ed0edde3a5aabbb3903a1ac73655aeb0c13464bcc32d61b5036a4d4ee09"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/makeflow/blast/blast-chameleon-medium-001.json
    - path: wfinstances/makeflow/blast/blast-chameleon-small-001.json
      sha256: "5e132ac7f63096dec62173da1c7512554f9ddb08dc420f2005af277a04b8e845"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/makeflow/blast/blast-chameleon-small-001.json
    - path: wfinstances/makeflow/blast/blast-chameleon-small-002.json
      sha256: "3d55eba2245d6bc4c794c52b6ba1f55c870cf6d4929f0573c579c9d3206459b0"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/makeflow/blast/blast-chameleon-small-002.json
    - path: wfinstances/makeflow/blast/blast-chameleon-small-003.json
      sha256: "833439912d75c93e8df71f1956e45386b19c01afea90602771185746a6a4764f"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/makeflow/blast/blast-chameleon-small-003.json
    - path: wfinstances/makeflow/bwa/bwa-chameleon-small-001.json
      sha256: "ef7e46be7d2770ecf82a59677a3fd49a5f8d72890ff05318051afe14edff9080"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/makeflow/bwa/bwa-chameleon-small-001.json
    - path: wfinstances/makeflow/bwa/bwa-chameleon-small-002.json
      sha256: "4b41586f0f3a32d72a06eba82ba84c571c0066fd93248f16e685db3837172031"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/makeflow/bwa/bwa-chameleon-small-002.json
    - path: wfinstances/nextflow/bacass-dirt02-001.json
      sha256: "4cbab2c46e2d7c6094701d5a9d03bc4675d59bbb96effc2ae3c255c5a4fb2999"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/nextflow/bacass-dirt02-001.json
    - path: wfinstances/nextflow/chipseq-dirt02-001.json
      sha256: "734bff0981e242db5f641181d4487a75ad72cbd2944a0440f9bc4088d9106573"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/nextflow/chipseq-dirt02-001.json
    - path: wfinstances/nextflow/fetchngs-dirt02-001.json
      sha256: "7c910190bbaaab253ea7127d85be6140692c41d06b17de5bd31556dd66d9de5f"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/nextflow/fetchngs-dirt02-001.json
    - path: wfinstances/nextflow/hic-dirt02-001.json
      sha256: "e619c25b4cf2866123c8b18de6a4af142428954ed736671063f1bd1592e99f35"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/nextflow/hic-dirt02-001.json
    - path: wfinstances/nextflow/methylseq-dirt02-001.json
      sha256: "62b1383fa93f0d00d65eaee0dae0f4052e8358d4798b6de5377acc488000fc6d"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/nextflow/methylseq-dirt02-001.json
    - path: wfinstances/nextflow/sarek-dirt02-001.json
      sha256: "0c80654c4ddbd2c4316ee20fd8140fc5282f22e7cebdfd64363e33b689814563"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/nextflow/sarek-dirt02-001.json
    - path: wfinstances/nextflow/scrnaseq-dirt02-001.json
      sha256: "34c75549fcd4ff84ca399727718915940666fcd0f6ad2538ed347543578f3574"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/nextflow/scrnaseq-dirt02-001.json
    - path: wfinstances/nextflow/taxprofiler-dirt02-001.json
      sha256: "16442583de2db6e46dfe4aba025d18e8652a912000c817990b28ce800f71899b"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/nextflow/taxprofiler-dirt02-001.json
    - path: wfinstances/pegasus/1000genome/1000genome-chameleon-12ch-250k-001.json
      sha256: "3a6714a1af5fbd8ba235b990c75570366ff9380a918daae125320898cb413686"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/1000genome/1000genome-chameleon-12ch-250k-001.json
    - path: wfinstances/pegasus/1000genome/1000genome-chameleon-2ch-100k-001.json
      sha256: "dfbaa266f7902cf92595a1d87b4947676a1281f85f994dea1ba0d9db34ae5f3d"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/1000genome/1000genome-chameleon-2ch-100k-001.json
    - path: wfinstances/pegasus/1000genome/1000genome-chameleon-2ch-250k-001.json
      sha256: "f03dc9299a1ce61c2e487659b32e3f311d9816248e0b5bbc0e9cd8528e5b9f66"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/1000genome/1000genome-chameleon-2ch-250k-001.json
    - path: wfinstances/pegasus/1000genome/1000genome-chameleon-4ch-100k-001.json
      sha256: "8d8beed3d95a9c44d638cbac988b447fadc9515bbae057a5934c291bec25801e"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/1000genome/1000genome-chameleon-4ch-100k-001.json
    - path: wfinstances/pegasus/1000genome/1000genome-chameleon-8ch-100k-001.json
      sha256: "7f30d4676bb5dda364ab6eba429c6af84a29276a072485cdedaaee9b5accd2c1"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/1000genome/1000genome-chameleon-8ch-100k-001.json
    - path: wfinstances/pegasus/cycles/cycles-chameleon-1l-1c-9p-001.json
      sha256: "fcd1ad8f0969db329e1899fd6c357a9205b13a64742699467b0ce7048b844cc6"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/cycles/cycles-chameleon-1l-1c-9p-001.json
    - path: wfinstances/pegasus/cycles/cycles-chameleon-1l-2c-9p-001.json
      sha256: "a6347c64c2f227c3ed8e39d56b318b69049aabc5fbc2c73140e697f9ae5a2632"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/cycles/cycles-chameleon-1l-2c-9p-001.json
    - path: wfinstances/pegasus/epigenomics/epigenomics-chameleon-hep-1seq-100k-001.json
      sha256: "51c22cd98a078adc4303fe19dfcf7b7186f6d3e0c0cadddb10bb901cee01fa5d"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/epigenomics/epigenomics-chameleon-hep-1seq-100k-001.json
    - path: wfinstances/pegasus/epigenomics/epigenomics-chameleon-hep-2seq-100k-001.json
      sha256: "bba7105d83afc7197571fc128ec4d348f981b56187c8d0b47a00a5539d5068b1"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/epigenomics/epigenomics-chameleon-hep-2seq-100k-001.json
    - path: wfinstances/pegasus/epigenomics/epigenomics-chameleon-hep-3seq-100k-001.json
      sha256: "970b71af3cdee9f78f819ed3930b684b53e52ee6c8f35f0b6c09ff910e6cf64c"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/epigenomics/epigenomics-chameleon-hep-3seq-100k-001.json
    - path: wfinstances/pegasus/epigenomics/epigenomics-chameleon-ilmn-1seq-100k-001.json
      sha256: "792136df141379e2e2b01c247cd0ffe63978bd3dfce9685727fd8087e741fe41"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/epigenomics/epigenomics-chameleon-ilmn-1seq-100k-001.json
    - path: wfinstances/pegasus/montage/montage-chameleon-2mass-005d-001.json
      sha256: "5795e0ab9e13bb7d50d046796bcbc8ec0a884eba0512a95222bbd557bc6d0b65"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/montage/montage-chameleon-2mass-005d-001.json
    - path: wfinstances/pegasus/montage/montage-chameleon-2mass-015d-001.json
      sha256: "d48ebd2e26e34a2c086cb4284b2fccc28a8708c4fcb5e323cce6e2280a336889"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/montage/montage-chameleon-2mass-015d-001.json
    - path: wfinstances/pegasus/montage/montage-chameleon-2mass-01d-001.json
      sha256: "0a1073feab3bedfa1727db0e11cb464da65e4fa5349d97c6a5e516c72516c21c"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/montage/montage-chameleon-2mass-01d-001.json
    - path: wfinstances/pegasus/montage/montage-chameleon-2mass-025d-001.json
      sha256: "c9f16e420651a96907ba71910ebdec73afc0e5f55ab6363a91732e85155f2da4"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/montage/montage-chameleon-2mass-025d-001.json
    - path: wfinstances/pegasus/montage/montage-chameleon-dss-05d-001.json
      sha256: "91c6f58feea7a62f7b40a19c8e851ceb09ce57e2ccc8fb48697b60877ddb208b"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/montage/montage-chameleon-dss-05d-001.json
    - path: wfinstances/pegasus/montage/montage-chameleon-dss-075d-001.json
      sha256: "428aaa3a8da47abb5a771f44b9f9bf981db9a8b68647e276782bf35db0843864"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/montage/montage-chameleon-dss-075d-001.json
    - path: wfinstances/pegasus/seismology/seismology-chameleon-100p-001.json
      sha256: "99c0426009e1e2a0316c53da45ce9247ffaeee7d2e0fad6b4de96e796b5aaad4"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/seismology/seismology-chameleon-100p-001.json
    - path: wfinstances/pegasus/seismology/seismology-chameleon-200p-001.json
      sha256: "91ce08abe3d980184a1f000967ed264eeba0475b175a9052334e63038d2bd549"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/seismology/seismology-chameleon-200p-001.json
    - path: wfinstances/pegasus/soykb/soykb-chameleon-10fastq-10ch-001.json
      sha256: "7cc1c222b78d44e124a2d19eab12a3dc032e4379254cf00b329da403ae405330"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/soykb/soykb-chameleon-10fastq-10ch-001.json
    - path: wfinstances/pegasus/soykb/soykb-chameleon-10fastq-20ch-001.json
      sha256: "f08ca55cae70eb37a19e7a211b36d9fa4e8173bad5a704127dd4e99787b89d7f"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/soykb/soykb-chameleon-10fastq-20ch-001.json
    - path: wfinstances/pegasus/srasearch/srasearch-chameleon-10a-001.json
      sha256: "c2b5d73841750b5af68e5ff65f5f2d04b51a4b6b18086e7a5b1dfb72317fd4b6"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/srasearch/srasearch-chameleon-10a-001.json
    - path: wfinstances/pegasus/srasearch/srasearch-chameleon-10a-002.json
      sha256: "a37645664242a42ca481ae43d890c9f35b133f13d48d1a3ad62f9ef0c38d9cf0"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/srasearch/srasearch-chameleon-10a-002.json
    - path: wfinstances/pegasus/srasearch/srasearch-chameleon-10a-003.json
      sha256: "f3d3c97828f917b5a6502d7c417a053e7807f1f778b880974c054d275ce2158e"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/srasearch/srasearch-chameleon-10a-003.json
    - path: wfinstances/pegasus/srasearch/srasearch-chameleon-20a-001.json
      sha256: "222dbf48d7a06f205e757abfa8cd3d45d887b335b86e0c8abc02fde3d5698f0b"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/srasearch/srasearch-chameleon-20a-001.json
    - path: wfinstances/pegasus/srasearch/srasearch-chameleon-30a-001.json
      sha256: "39ce2e5d9a54aaf27309a4265a884b590f6f0137776596717ae6a1efd810e10d"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/srasearch/srasearch-chameleon-30a-001.json
    - path: wfinstances/pegasus/srasearch/srasearch-chameleon-40a-001.json
      sha256: "fc993c4ea47e3a256f825a4015c4a9b6bbf923ecce03acb0da54675c945246c2"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/srasearch/srasearch-chameleon-40a-001.json
    - path: wfinstances/pegasus/srasearch/srasearch-chameleon-50a-001.json
      sha256: "ab94948378ede0ff877b2bdcfc29aa7676e66da73af44d12b7fc8ce78798dbe5"
      urls:
        - https://raw.githubusercontent.com/wfcommons/WfInstances/f085867f2f9d0b266835295605a6db2c434fe69b/pegasus/srasearch/srasearch-chameleon-50a-001.json

wta-pegasus:
  title: Pegasus workflows, from the Workflow Trace Archive
  credit: The Pegasus team; AtLarge Research
  terms: No terms of their own
  format: wta
  path: wta/pegasus
  generator: schedlab.workflows.synthetic
  files:
    - path: wta/pegasus/tasks/schema-1.0/part.0.parquet
      sha256: "fd6148ee12b4312b6754c5d9d156ec5f1195a134398e65bfe24b61a58c6c2753"
      urls:
        - https://raw.githubusercontent.com/atlarge-research/opendc-simulator/4c8a8a232caa33fa8898503cbf6981ebc4c5c14a/traces/pegasus/tasks/schema-1.0/part.0.parquet

wta-askalon:
  title: Askalon's Wien2k workflows, from the Workflow Trace Archive
  credit: Roland Matha and Radu Prodan; AtLarge Research
  terms: No terms of their own
  format: wta
  path: wta/askalon
  generator: schedlab.workflows.synthetic
  files:
    - path: wta/askalon/tasks/schema-1.0/part.0.parquet
      sha256: "102f4e4b7565783d4cf99fad9913df8bdd95ef75e2974acd77015837dc1eaee0"
      urls:
        - https://raw.githubusercontent.com/atlarge-research/opendc-simulator/4c8a8a232caa33fa8898503cbf6981ebc4c5c14a/traces/askalon/tasks/schema-1.0/part.0.parquet

wta-shell:
  title: Shell's Chronos pipelines, from the Workflow Trace Archive
  credit: Shenjun Ma, Alexey Ilyushkin, Alexander Stegehuis and Alexandru Iosup; AtLarge Research
  terms: No terms of their own
  format: wta
  path: wta/shell
  generator: schedlab.workflows.synthetic
  files:
    - path: wta/shell/tasks/schema-1.0/part.0.parquet
      sha256: "581a2a127c5381786c88f801982b6fd415a65f9a3812444858f4c03b8a543418"
      urls:
        - https://raw.githubusercontent.com/atlarge-research/opendc-simulator/4c8a8a232caa33fa8898503cbf6981ebc4c5c14a/traces/shell/tasks/schema-1.0/part.0.parquet

alibaba-2018:
  title: Alibaba batch jobs of 2018, an excerpt of 50,000 tasks
  credit: Alibaba
  terms: Research or study; a third party's excerpt
  format: alibaba-2018
  path: alibaba-2018-excerpt/alibaba2018_batch_task_sample.csv
  generator: schedlab.workflows.synthetic
  files:
    - path: alibaba-2018-excerpt/alibaba2018_batch_task_sample.csv
      sha256: "9d6a0d1e186087edd88703de9e54f904e83f9ba7b517caeda2a685f786b80179"
      urls:
        - https://raw.githubusercontent.com/sumanagral/deep_reap/30bbb8192f7e2e39c5152c241aa3b08191302ab6/data/real/raw/alibaba2018_batch_task_sample.csv

pegasus-dax:
  title: Generated workflows of five scientific applications, with file sizes
  credit: The Pegasus workflow generator, as shipped with WorkflowSim
  terms: LGPL-3.0
  format: dax
  path: pegasus-dax
  generator: schedlab.workflows.synthetic
  files:
    - path: pegasus-dax/CyberShake_100.xml
      sha256: "183ac79c4ee80a6293adff71d8386e7538d31a9bd1b609b176d94b131b9fdb52"
      urls:
        - https://raw.githubusercontent.com/WorkflowSim/WorkflowSim-1.0/d3ea21afd8ce6479bd292d3bd7469045d7a36089/config/dax/CyberShake_100.xml
    - path: pegasus-dax/CyberShake_1000.xml
      sha256: "4314ae0e6bb43c3f74818306b600151c0614b62184295438350837217f1df95b"
      urls:
        - https://raw.githubusercontent.com/WorkflowSim/WorkflowSim-1.0/d3ea21afd8ce6479bd292d3bd7469045d7a36089/config/dax/CyberShake_1000.xml
    - path: pegasus-dax/Epigenomics_100.xml
      sha256: "374521746417b18133682de21b654b84c32acde6332462c0ce916c4ba12c7f36"
      urls:
        - https://raw.githubusercontent.com/WorkflowSim/WorkflowSim-1.0/d3ea21afd8ce6479bd292d3bd7469045d7a36089/config/dax/Epigenomics_100.xml
    - path: pegasus-dax/Epigenomics_997.xml
      sha256: "e9fecca3453f31873e890c36afe7c6ef87f53f786bf70c39a011b68a1da7a2e4"
      urls:
        - https://raw.githubusercontent.com/WorkflowSim/WorkflowSim-1.0/d3ea21afd8ce6479bd292d3bd7469045d7a36089/config/dax/Epigenomics_997.xml
    - path: pegasus-dax/Inspiral_100.xml
      sha256: "64e2bc60893d65f8347c436986841741d7ced1bd05435f67081707d4346decfa"
      urls:
        - https://raw.githubusercontent.com/WorkflowSim/WorkflowSim-1.0/d3ea21afd8ce6479bd292d3bd7469045d7a36089/config/dax/Inspiral_100.xml
    - path: pegasus-dax/Inspiral_1000.xml
      sha256: "6bb03f1e524af97d90425493fe52a74e38a7516bd15fd05ded85968acf2ebb17"
      urls:
        - https://raw.githubusercontent.com/WorkflowSim/WorkflowSim-1.0/d3ea21afd8ce6479bd292d3bd7469045d7a36089/config/dax/Inspiral_1000.xml
    - path: pegasus-dax/Montage_100.xml
      sha256: "ac26318b5d34e8d4afa743ab6735d4daa2e8163b3493e5d640394f771220c6bf"
      urls:
        - https://raw.githubusercontent.com/WorkflowSim/WorkflowSim-1.0/d3ea21afd8ce6479bd292d3bd7469045d7a36089/config/dax/Montage_100.xml
    - path: pegasus-dax/Montage_1000.xml
      sha256: "720dfe953dcf54958f33ba33d2bdac8563c306081ff8a601ab6d14bdaeea70f5"
      urls:
        - https://raw.githubusercontent.com/WorkflowSim/WorkflowSim-1.0/d3ea21afd8ce6479bd292d3bd7469045d7a36089/config/dax/Montage_1000.xml
    - path: pegasus-dax/Montage_25.xml
      sha256: "3c791f17b8e57a06e5e7afad57fffc625c0611caf168036efeaa18b1888bab19"
      urls:
        - https://raw.githubusercontent.com/WorkflowSim/WorkflowSim-1.0/d3ea21afd8ce6479bd292d3bd7469045d7a36089/config/dax/Montage_25.xml
    - path: pegasus-dax/Sipht_100.xml
      sha256: "eea7555c160d9d3c1bcb92297ef715e6ceb32a3c3448d3aece95fb3d5d8e38de"
      urls:
        - https://raw.githubusercontent.com/WorkflowSim/WorkflowSim-1.0/d3ea21afd8ce6479bd292d3bd7469045d7a36089/config/dax/Sipht_100.xml
    - path: pegasus-dax/Sipht_30.xml
      sha256: "f9d6bcaf70a9b3f9e57bd599955da2dd90fa35b8c2b9daabea7e137e36534bb6"
      urls:
        - https://raw.githubusercontent.com/WorkflowSim/WorkflowSim-1.0/d3ea21afd8ce6479bd292d3bd7469045d7a36089/config/dax/Sipht_30.xml

wta-askalon-ee2:
  title: Askalon's engineering workflows EE2, from the Workflow Trace Archive
  credit: Radu Prodan and Alexandru Iosup; AtLarge Research
  terms: No terms of their own
  format: wta
  path: wta/askalon_ee2
  files:
    - path: wta/askalon_ee2/tasks/schema-1.0/part.0.parquet
      sha256: "1c22f07b0f200a7b0e560985226da4c12f74e54aea3eeb429046bc07f2df3cc8"
      urls:
        - https://raw.githubusercontent.com/CloudScheduling/opendc/bf340a14aee1e259fb0361d13adb5c7c5a3d1929/opendc-workflow/opendc-workflow-service/src/test/resources/askalon_ee2_parquet/tasks/schema-1.0/part.0.parquet

wta-galaxy:
  title: Workflows of the European Galaxy server, from the Workflow Trace Archive
  credit: Jaro Bosch and Laurens Versluis; AtLarge Research
  terms: No terms of their own
  format: wta
  path: wta/galaxy
  files:
    - path: wta/galaxy/tasks/schema-1.0/part.0.parquet
      sha256: "35308eb57d5571c71f12fd39887567aee152de34656c51e061839b0238810ea3"
      urls:
        - https://raw.githubusercontent.com/CloudScheduling/opendc/bf340a14aee1e259fb0361d13adb5c7c5a3d1929/opendc-workflow/opendc-workflow-service/src/test/resources/Galaxy/tasks/schema-1.0/part.0.parquet
