cloudsim:
  type: article
  title: "CloudSim: A Toolkit for Modeling and Simulation of Cloud Computing Environments and Evaluation of Resource Provisioning Algorithms"
  author:
    - "Calheiros, Rodrigo N."
    - "Ranjan, Rajiv"
    - "Beloglazov, Anton"
    - "De Rose, César A. F."
    - "Buyya, Rajkumar"
  date: 2011
  page-range: 23-50
  serial-number: {doi: "10.1002/spe.995"}
  parent: {type: periodical, title: "Software: Practice and Experience", volume: 41, issue: 1}
cloudsim-plus:
  type: article
  title: "CloudSim Plus: A Cloud Computing Simulation Framework Pursuing Software Engineering Principles for Improved Modularity, Extensibility and Correctness"
  author: ["Silva Filho, M. C.", "Oliveira, R. L.", "Monteiro, C. C.", "Inácio, P. R. M.", "Freire, M. M."]
  date: 2017
  page-range: 400-406
  serial-number: {doi: "10.23919/INM.2017.7987304"}
  parent: {type: proceedings, title: "IFIP/IEEE Symposium on Integrated Network and Service Management (IM)"}
batsim:
  type: article
  title: "Batsim: a Realistic Language-Independent Resources and Jobs Management Systems Simulator"
  author: ["Dutot, Pierre-François", "Mercier, Michael", "Poquet, Millian", "Richard, Olivier"]
  date: 2016
  page-range: 178-197
  serial-number: {doi: "10.1007/978-3-319-61756-5_10"}
  parent: {type: proceedings, title: "20th Workshop on Job Scheduling Strategies for Parallel Processing"}
wrench:
  type: article
  title: "Developing Accurate and Scalable Simulators of Production Workflow Management Systems with WRENCH"
  author:
    - "Casanova, Henri"
    - "Ferreira da Silva, Rafael"
    - "Tanaka, Ryan"
    - "Pandey, Suraj"
    - "Jethwani, Gautam"
    - "Koch, William"
    - "Albrecht, Spencer"
    - "Oeth, James"
    - "Suter, Frédéric"
  date: 2020
  page-range: 162-175
  serial-number: {doi: "10.1016/j.future.2020.05.030"}
  parent: {type: periodical, title: "Future Generation Computer Systems", volume: 112}
opendc:
  type: article
  title: "OpenDC 2.0: Convenient Modeling and Simulation of Emerging Technologies in Cloud Datacenters"
  author:
    - "Mastenbroek, Fabian"
    - "Andreadis, Georgios"
    - "Jounaid, Soufiane"
    - "Lai, Wenchen"
    - "Burley, Jacob"
    - "Bosch, Jaro"
    - "van Eyk, Erwin"
    - "Versluis, Laurens"
    - "van Beek, Vincent"
    - "Iosup, Alexandru"
  date: 2021
  page-range: 455-464
  parent: {type: proceedings, title: "IEEE/ACM 21st International Symposium on Cluster, Cloud and Internet Computing (CCGrid)"}
simgrid:
  type: article
  title: "Versatile, Scalable, and Accurate Simulation of Distributed Applications and Platforms"
  author: ["Casanova, Henri", "Giersch, Arnaud", "Legrand, Arnaud", "Quinson, Martin", "Suter, Frédéric"]
  date: 2014
  page-range: 2899-2917
  serial-number: {doi: "10.1016/j.jpdc.2014.06.008"}
  parent: {type: periodical, title: "Journal of Parallel and Distributed Computing", volume: 74, issue: 10}
saga:
  type: article
  title: "PISA: An Adversarial Approach To Comparing Task Graph Scheduling Algorithms"
  author: ["Coleman, Jared", "Krishnamachari, Bhaskar"]
  date: 2024
  serial-number: {arxiv: "2403.07120"}
  parent: {type: periodical, title: "arXiv:2403.07120"}
slurm:
  type: article
  title: "SLURM: Simple Linux Utility for Resource Management"
  author: ["Yoo, Andy B.", "Jette, Morris A.", "Grondona, Mark"]
  date: 2003
  page-range: 44-60
  serial-number: {doi: "10.1007/10968987_3"}
  parent: {type: proceedings, title: "Job Scheduling Strategies for Parallel Processing"}
workflowsim:
  type: article
  title: "WorkflowSim: A Toolkit for Simulating Scientific Workflows in Distributed Environments"
  author: ["Chen, Weiwei", "Deelman, Ewa"]
  date: 2012
  page-range: 1-8
  parent: {type: proceedings, title: "IEEE 8th International Conference on E-Science"}
simpy:
  type: repository
  title: "SimPy: Event discrete, process based simulation for Python"
  author: ["Lünsdorf, Ontje", "Scherfke, Stefan"]
  url: "https://gitlab.com/team-simpy/simpy/"
numba:
  type: article
  title: "Numba: a LLVM-based Python JIT compiler"
  author: ["Lam, Siu Kwan", "Pitrou, Antoine", "Seibert, Stanley"]
  date: 2015
  page-range: 1-6
  serial-number: {doi: "10.1145/2833157.2833162"}
  parent: {type: proceedings, title: "Proceedings of the Second Workshop on the LLVM Compiler Infrastructure in HPC"}
snakemake:
  type: article
  title: "Sustainable data analysis with Snakemake"
  author:
    - "Mölder, F."
    - "Jablonski, K. P."
    - "Letcher, B."
    - "Hall, M. B."
    - "Tomkins-Tinch, C. H."
    - "Sochat, V."
    - "Forster, J."
    - "Lee, S."
    - "Twardziok, S. O."
    - "Kanitz, A."
    - "Wilm, A."
    - "Holtgrewe, M."
    - "Rahmann, S."
    - "Nahnsen, S."
    - "Köster, J."
  date: 2021
  page-range: 33
  serial-number: {doi: "10.12688/f1000research.29032.2"}
  parent: {type: periodical, title: "F1000Research", volume: 10}
papermill:
  type: repository
  title: "papermill: Parameterize and run Jupyter and nteract Notebooks"
  author: ["nteract contributors"]
  url: "https://github.com/nteract/papermill/"
rescience:
  type: article
  title: "Sustainable computational science: the ReScience initiative"
  author:
    - "Rougier, N. P."
    - "Hinsen, K."
    - "Alexandre, F."
    - "Arildsen, T."
    - "Barba, L. A."
    - "Benureau, F. C. Y."
    - "Brown, C. T."
    - "De Buyl, P."
    - "Caglayan, O."
    - "Davison, A. P."
    - "Delsuc, M.-A."
    - "Detorakis, G."
    - "Diem, A. K."
    - "Drix, D."
    - "Enel, P."
    - "Girard, B."
    - "Guest, O."
    - "Hall, M. G."
    - "Henriques, R. N."
    - "Hinaut, X."
    - "Jaron, K. S."
    - "Khamassi, M."
    - "Klein, A."
    - "Manninen, T."
    - "Marchesi, P."
    - "McGlinn, D."
    - "Metzner, C."
    - "Petchey, O."
    - "Plesser, H. E."
    - "Poisot, T."
    - "Ram, K."
    - "Ram, Y."
    - "Roesch, E."
    - "Rossant, C."
    - "Rostami, V."
    - "Shifman, A."
    - "Stachelek, J."
    - "Stimberg, M."
    - "Stollmeier, F."
    - "Vaggi, F."
    - "Viejo, G."
    - "Vitay, J."
    - "Vostinar, A. E."
    - "Yurchak, R."
    - "Zito, T."
  date: 2017
  page-range: e142
  serial-number: {doi: "10.7717/peerj-cs.142"}
  parent: {type: periodical, title: "PeerJ Computer Science", volume: 3}
collberg:
  type: article
  title: "Repeatability in Computer Systems Research"
  author: ["Collberg, Christian", "Proebsting, Todd A."]
  date: 2016
  page-range: 62-69
  serial-number: {doi: "10.1145/2812803"}
  parent: {type: periodical, title: "Communications of the ACM", volume: 59, issue: 3}
papadopoulos:
  type: article
  title: "Methodological Principles for Reproducible Performance Evaluation in Cloud Computing"
  author:
    - "Papadopoulos, Alessandro Vittorio"
    - "Versluis, Laurens"
    - "Bauer, André"
    - "Herbst, Nikolas"
    - "von Kistowski, Jóakim"
    - "Ali-Eldin, Ahmed"
    - "Abad, Cristina L."
    - "Amaral, José Nelson"
    - "Tuma, P."
    - "Iosup, A."
  date: 2021
  page-range: 1528-1543
  serial-number: {doi: "10.1109/TSE.2019.2927908"}
  parent: {type: periodical, title: "IEEE Transactions on Software Engineering", volume: 47, issue: 8}
frachtenberg:
  type: article
  title: "Pitfalls in Parallel Job Scheduling Evaluation"
  author: ["Frachtenberg, E.", "Feitelson, D. G."]
  date: 2005
  page-range: 257-282
  serial-number: {doi: "10.1007/11605300_13"}
  parent: {type: proceedings, title: "Job Scheduling Strategies for Parallel Processing"}
efron-tibshirani:
  type: book
  title: "An Introduction to the Bootstrap"
  author: ["Efron, B.", "Tibshirani, R. J."]
  date: 1993
  publisher: "Chapman & Hall"
schwarz:
  type: article
  title: "Estimating the Dimension of a Model"
  author: ["Schwarz, G."]
  date: 1978
  page-range: 461-464
  serial-number: {doi: "10.1214/aos/1176344136"}
  parent: {type: periodical, title: "The Annals of Statistics", volume: 6, issue: 2}
ward:
  type: article
  title: "Hierarchical Grouping to Optimize an Objective Function"
  author: ["Ward, J. H."]
  date: 1963
  page-range: 236-244
  serial-number: {doi: "10.1080/01621459.1963.10500845"}
  parent: {type: periodical, title: "Journal of the American Statistical Association", volume: 58, issue: 301}
lloyd:
  type: article
  title: "Least squares quantization in PCM"
  author: ["Lloyd, Stuart P."]
  date: 1982
  page-range: 129-137
  serial-number: {doi: "10.1109/TIT.1982.1056489"}
  parent: {type: periodical, title: "IEEE Transactions on Information Theory", volume: 28, issue: 2}
silhouettes:
  type: article
  title: "Silhouettes: a graphical aid to the interpretation and validation of cluster analysis"
  author: ["Rousseeuw, Peter J."]
  date: 1987
  page-range: 53-65
  serial-number: {doi: "10.1016/0377-0427(87)90125-7"}
  parent: {type: periodical, title: "Journal of Computational and Applied Mathematics", volume: 20}
hoeffding:
  type: article
  title: "Probability Inequalities for Sums of Bounded Random Variables"
  author: ["Hoeffding, Wassily"]
  date: 1963
  page-range: 13-30
  serial-number: {doi: "10.1080/01621459.1963.10500830"}
  parent: {type: periodical, title: "Journal of the American Statistical Association", volume: 58, issue: 301}
boucheron:
  type: book
  title: "Concentration Inequalities: A Nonasymptotic Theory of Independence"
  author: ["Boucheron, Stéphane", "Lugosi, Gábor", "Massart, Pascal"]
  date: 2013
  serial-number: {doi: "10.1093/acprof:oso/9780199535255.001.0001"}
  publisher: "Oxford University Press"
kendall:
  type: article
  title: "A New Measure of Rank Correlation"
  author: ["Kendall, Maurice G."]
  date: 1938
  page-range: 81-93
  serial-number: {doi: "10.1093/biomet/30.1-2.81"}
  parent: {type: periodical, title: "Biometrika", volume: 30, issue: 1-2}
cleveland:
  type: article
  title: "Robust Locally Weighted Regression and Smoothing Scatterplots"
  author: ["Cleveland, William S."]
  date: 1979
  page-range: 829-836
  serial-number: {doi: "10.1080/01621459.1979.10481038"}
  parent: {type: periodical, title: "Journal of the American Statistical Association", volume: 74, issue: 368}
pyss:
  type: repository
  title: "pyss, the Python scheduler simulator"
  url: "https://github.com/jad-darrous/predictsim"
