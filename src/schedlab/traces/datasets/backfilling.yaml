kth-sp2:
  title: KTH's IBM SP2, 100 cores, 1996-97
  credit: Lars Malinowsky; the Parallel Workloads Archive (Dror Feitelson)
  terms: No licence stated; the log names whom to thank
  format: swf
  path: pwa/KTH-SP2-1996-2.1-cln.swf.gz
  generator: schedlab.workloads.job_model
  files:
    - path: pwa/KTH-SP2-1996-2.1-cln.swf.gz
      sha256: "3e152f201fd2e96808a735bced6ea6eb0bb07fdc447689cafb0750d87b264c0b"
      urls:
        - http://www.cs.huji.ac.il/labs/parallel/workload/l_kth_sp2/KTH-SP2-1996-2.1-cln.swf.gz
        - https://raw.githubusercontent.com/abhijithremesh/cloudsimplus/c6c39bdb5359b3abf6dc851231ccea280535df00/cloudsim-plus-examples/src/main/resources/workload/swf/KTH-SP2-1996-2.1-cln.swf.gz

sdsc-sp2:
  title: SDSC's IBM SP2, 128 cores, 1998-2000
  credit: Victor Hazlewood; the Parallel Workloads Archive (Dror Feitelson)
  terms: Research and non-profit use only
  format: swf
  path: pwa/SDSC-SP2-1998-4.2-cln.swf.gz
  generator: schedlab.workloads.job_model
  files:
    - path: pwa/SDSC-SP2-1998-4.2-cln.swf.gz
      sha256: "e03fe48be50c4ab04d6bb2285296d9c3399e9c1f27ee79b754ad32a14abd9bac"
      urls:
        - http://www.cs.huji.ac.il/labs/parallel/workload/l_sdsc_sp2/SDSC-SP2-1998-4.2-cln.swf.gz
        - https://raw.githubusercontent.com/abhijithremesh/cloudsimplus/c6c39bdb5359b3abf6dc851231ccea280535df00/cloudsim-plus-examples/src/main/resources/workload/swf/SDSC-SP2-1998-4.2-cln.swf.gz

ctc-sp2:
  title: Cornell Theory Center's IBM SP2, 338 cores, 1996-97
  credit: Dan Dwyer and Steve Hotovy; the Parallel Workloads Archive (Dror Feitelson)
  terms: No licence stated; the log names whom to thank
  format: swf
  path: pwa/CTC-SP2-1996-3.1-cln.swf.gz
  generator: schedlab.workloads.job_model
  files:
    - path: pwa/CTC-SP2-1996-3.1-cln.swf.gz
      sha256: "9fa28ac16c4386fb81b72a91d8bd8888281df2948a9d912769d387c5ee285bb4"
      urls:
        - http://www.cs.huji.ac.il/labs/parallel/workload/l_ctc_sp2/CTC-SP2-1996-3.1-cln.swf.gz
        - https://raw.githubusercontent.com/abhijithremesh/cloudsimplus/c6c39bdb5359b3abf6dc851231ccea280535df00/cloudsim-plus-examples/src/main/resources/workload/swf/CTC-SP2-1996-3.1-cln.swf.gz

sdsc-blue:
  title: SDSC's Blue Horizon, 1,152 cores, 2000-03
  credit: Travis Earheart and Nancy Wilkins-Diehr; the Parallel Workloads Archive (Dror Feitelson)
  terms: Research and non-profit use only
  format: swf
  path: pwa/SDSC-BLUE-2000-4.2-cln.swf.gz
  generator: schedlab.workloads.job_model
  files:
    - path: pwa/SDSC-BLUE-2000-4.2-cln.swf.gz
      sha256: "9aab21f3cfa108f3ecefa52391b384d996dcf4216f920186f47a734646b2c658"
      urls:
        - http://www.cs.huji.ac.il/labs/parallel/workload/l_sdsc_blue/SDSC-BLUE-2000-4.2-cln.swf.gz
        - https://raw.githubusercontent.com/abhijithremesh/cloudsimplus/c6c39bdb5359b3abf6dc851231ccea280535df00/cloudsim-plus-examples/src/main/resources/workload/swf/SDSC-BLUE-2000-4.2-cln.swf.gz

cea-curie:
  title: CEA's Curie, 93,312 cores, 2012
  credit: Joseph Emeras; the Parallel Workloads Archive (Dror Feitelson)
  terms: No licence stated; the log names whom to thank
  format: swf
  path: pwa/CEA-Curie-2011-2.1-cln.swf.gz
  generator: schedlab.workloads.job_model
  files:
    - path: pwa/CEA-Curie-2011-2.1-cln.swf.gz
      sha256: "2a0fdbd40837590b491bbbac7d4cfe521de1f0b14c0dc39bbf82c4e49ea75bce"
      urls:
        - http://www.cs.huji.ac.il/labs/parallel/workload/l_cea_curie/CEA-Curie-2011-2.1-cln.swf.gz
        - https://raw.githubusercontent.com/abhijithremesh/cloudsimplus/c6c39bdb5359b3abf6dc851231ccea280535df00/cloudsim-plus-examples/src/main/resources/workload/swf/CEA-Curie-2011-2.1-cln.swf.gz

nasa-ipsc:
  title: NASA Ames' iPSC/860, 128 cores, 1993
  credit: Bill Nitzberg; the Parallel Workloads Archive (Dror Feitelson)
  terms: No licence stated; the log names whom to thank
  format: swf
  path: pwa/NASA-iPSC-1993-3.1-cln.swf.gz
  generator: schedlab.workloads.job_model
  files:
    - path: pwa/NASA-iPSC-1993-3.1-cln.swf.gz
      sha256: "5589ae9b2fb78e3bf92de097497cf33a91607de1ad54563e43533f7827597f29"
      urls:
        - http://www.cs.huji.ac.il/labs/parallel/workload/l_nasa_ipsc/NASA-iPSC-1993-3.1-cln.swf.gz
        - https://raw.githubusercontent.com/abhijithremesh/cloudsimplus/c6c39bdb5359b3abf6dc851231ccea280535df00/cloudsim-plus-examples/src/main/resources/workload/swf/NASA-iPSC-1993-3.1-cln.swf.gz

philly:
  title: Microsoft's Philly cluster, 82,247 GPU jobs over 109 days
  credit: Microsoft's Philly trace
  terms: A third party's copy, in an Apache-2.0 repository
  format: philly
  path: philly/philly.csv
  files:
    - path: philly/philly.csv
      sha256: "ebffb3dd1589bdf4e7bcd74496201c5ded1d557d498ee14f560463f37ec353da"
      urls:
        - https://raw.githubusercontent.com/pkusys/ElasticFlow/04a0109a6acdd7d89f4cb31b6a6a7a128bee6bb0/pollux/pollux_simulator/traces/philly.csv

nextflow-eager:
  title: Tasks of one run of the nf-core/eager sequencing pipeline
  credit: Bader et al., Sizey, CLUSTER 2024
  terms: No licence stated
  format: nextflow
  path: sizey-nextflow/trace_eager.csv
  generator: schedlab.workloads.job_model
  files:
    - path: sizey-nextflow/trace_eager.csv
      sha256: "a9baa24621c26029b19a0354b20d825127ec52214638f1887e206e41b2a80581"
      urls:
        - https://raw.githubusercontent.com/dos-group/sizey/ae61efb024635be1a20e63aabf639ae7d444b9c7/data/trace_eager.csv

nextflow-methylseq:
  title: Tasks of one run of the nf-core/methylseq sequencing pipeline
  credit: Bader et al., Sizey, CLUSTER 2024
  terms: No licence stated
  format: nextflow
  path: sizey-nextflow/trace_methylseq.csv
  generator: schedlab.workloads.job_model
  files:
    - path: sizey-nextflow/trace_methylseq.csv
      sha256: "2faef5ee652f8995c6d44e81047781b8891fea2f74177dce9c871c3860e8b5a9"
      urls:
        - https://raw.githubusercontent.com/dos-group/sizey/ae61efb024635be1a20e63aabf639ae7d444b9c7/data/trace_methylseq.csv

hpc2n:
  title: HPC2N's Seth, 240 cores, 2002-06
  credit: Ake Sandgren; the Parallel Workloads Archive (Dror Feitelson)
  terms: No licence stated; the log names whom to thank
  format: swf
  path: pwa/HPC2N-2002-2.2-cln.swf.gz
  files:
    - path: pwa/HPC2N-2002-2.2-cln.swf.gz
      sha256: "3c534857d6065cfd9cc35aac8d064c9c17172be7acf336de835006f43a626e64"
      urls:
        - http://www.cs.huji.ac.il/labs/parallel/workload/l_hpc2n/HPC2N-2002-2.2-cln.swf.gz
        - https://raw.githubusercontent.com/abhijithremesh/cloudsimplus/c6c39bdb5359b3abf6dc851231ccea280535df00/cloudsim-plus-examples/src/main/resources/workload/swf/HPC2N-2002-2.2-cln.swf.gz

ricc:
  title: RIKEN's Integrated Cluster of Clusters, 8,192 cores, 2010
  credit: Motoyoshi Kurokawa; the Parallel Workloads Archive (Dror Feitelson)
  terms: No licence stated; the log names whom to thank
  format: swf
  path: pwa/RICC-2010-2.swf.gz
  files:
    - path: pwa/RICC-2010-2.swf.gz
      sha256: "38b7c5c9843d9a9f3d61a2d8b927f6d39b68b368fb713886b5f2ce3499f2ec82"
      urls:
        - http://www.cs.huji.ac.il/labs/parallel/workload/l_ricc/RICC-2010-2.swf.gz
        - https://raw.githubusercontent.com/DIR-LAB/deep-batch-scheduler/24f7e9c0698292991d65b479912bcd5b1d98dbae/gym-code/data/RICC-2010-2.swf.gz

sdsc-ds:
  title: SDSC's DataStar, 1,664 cores, 2004-05
  credit: Victor Hazlewood; the Parallel Workloads Archive (Dror Feitelson)
  terms: Research and non-profit use only
  format: swf
  path: pwa/SDSC-DS-2004-2.1-cln.swf.gz
  files:
    - path: pwa/SDSC-DS-2004-2.1-cln.swf.gz
      sha256: "0ddb885a96a7f5ee9009d8a36ef350b1d1c451044c205811938995aac80fcc36"
      urls:
        - http://www.cs.huji.ac.il/labs/parallel/workload/l_sdsc_ds/SDSC-DS-2004-2.1-cln.swf.gz
        - https://raw.githubusercontent.com/abhijithremesh/cloudsimplus/c6c39bdb5359b3abf6dc851231ccea280535df00/cloudsim-plus-examples/src/main/resources/workload/swf/SDSC-DS-2004-2.1-cln.swf.gz

sandia-ross:
  title: Sandia's Ross, 1,524 cores, 2001-05
  credit: Jon Stearley; the Parallel Workloads Archive (Dror Feitelson)
  terms: No licence stated; the log names whom to thank
  format: swf
  path: pwa/Sandia-Ross-2001-1.1-cln.swf.gz
  files:
    - path: pwa/Sandia-Ross-2001-1.1-cln.swf.gz
      sha256: "08b390c160c41c5d3a70d66c48884b5bb68aa277506988ccdc408913342b38df"
      urls:
        - http://www.cs.huji.ac.il/labs/parallel/workload/l_sandia_ross/Sandia-Ross-2001-1.1-cln.swf.gz
        - https://raw.githubusercontent.com/abhijithremesh/cloudsimplus/c6c39bdb5359b3abf6dc851231ccea280535df00/cloudsim-plus-examples/src/main/resources/workload/swf/Sandia-Ross-2001-1.1-cln.swf.gz

llnl-atlas:
  title: LLNL's Atlas, 9,216 cores, 2006-07
  credit: Moe Jette; the Parallel Workloads Archive (Dror Feitelson)
  terms: No licence stated; the log names whom to thank
  format: swf
  path: pwa/LLNL-Atlas-2006-2.1-cln.swf.gz
  files:
    - path: pwa/LLNL-Atlas-2006-2.1-cln.swf.gz
      sha256: "48cc83b7a0490252aa1ae41a4b03dd598bc0683e146be94047febee36e7e0b36"
      urls:
        - http://www.cs.huji.ac.il/labs/parallel/workload/l_llnl_atlas/LLNL-Atlas-2006-2.1-cln.swf.gz
        - https://raw.githubusercontent.com/abhijithremesh/cloudsimplus/c6c39bdb5359b3abf6dc851231ccea280535df00/cloudsim-plus-examples/src/main/resources/workload/swf/LLNL-Atlas-2006-2.1-cln.swf.gz

cerit-sc:
  title: CERIT-SC's clusters, 2,176 cores, early 2013
  credit: CERIT-SC and MetaCentrum, by way of Dalibor Klusáček's Alea, which asks to be cited
  terms: LGPL
  format: swf
  path: cerit-sc/wagap-2013.swf
  cores: 2176
  files:
    - path: cerit-sc/wagap-2013.swf
      sha256: "bf5c1cc69915f2d5d26c579f69e206513ceff9bd60e6c4b112182da0c6183ed7"
      urls:
        - https://raw.githubusercontent.com/aleasimulator/alea/a3315f00d9e0c9e984b6094624703230dd8bf7cb/Alea/data-set/wagap-2013.swf

mira:
  title: Argonne's Mira, 49,152 nodes, 2018
  credit: Argonne Leadership Computing Facility; cut and reworked by DIR-LAB
  terms: MIT
  format: alcf
  path: alcf/data_mira.csv
  files:
    - path: alcf/data_mira.csv
      sha256: "f3ec5e0cd5b1cf33ee43ff646066ac5e1a6b29c7caf73c2f766aad96157ede10"
      urls:
        - https://raw.githubusercontent.com/DIR-LAB/lumos/cbafac8df8890c3236728b68aed30a0ce0806c6b/lumos-site/data/data_mira.csv

theta:
  title: Argonne's Theta, 4,392 nodes, 2023
  credit: Argonne Leadership Computing Facility; cut and reworked by DIR-LAB
  terms: MIT
  format: alcf
  path: alcf/data_theta.csv
  files:
    - path: alcf/data_theta.csv
      sha256: "84cba4849b44038038bb2ddd452404abc0eba5dfff81bbcfcf2742f23150c150"
      urls:
        - https://raw.githubusercontent.com/DIR-LAB/lumos/d383e784cab4408d519c1e1cec908527bab2fc5e/old_data/data_theta.csv

mason:
  title: Indiana University's Mason, 576 cores, late 2017, with many genomics jobs
  credit: Indiana University
  terms: A third party's copy; no licence stated
  format: pbs
  path: iu-mason/Mason-Oct-Dec-AcctFiles.tbz
  cores: 576
  files:
    - path: iu-mason/Mason-Oct-Dec-AcctFiles.tbz
      sha256: "b63d53fa793cefbb98a695e57052b8af253ecc7dccf5534b1937e978f05b74d4"
      urls:
        - https://raw.githubusercontent.com/vanavreddy/HPC-Job-Data/9dc9866283d9ae3b838d55119af26d8241978ee0/IU/Mason-Oct-Dec-AcctFiles.tbz
