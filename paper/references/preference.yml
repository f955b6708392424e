hwang-preference:
  type: article
  title: "On the role of application and resource characterizations in heterogeneous distributed computing systems"
  author: ["Hwang, Eunji", "Kim, Seontae", "Kim, Jik-Soo", "Hwang, Soonwook", "Choi, Young-Ri"]
  date: 2016
  serial-number: {doi: "10.1007/s10586-016-0638-x"}
  parent: {type: periodical, title: "Cluster Computing"}
lotaru-traces:
  type: article
  title: "Lotaru: Locally predicting workflow task runtimes for resource management on heterogeneous infrastructures"
  author: ["Bader, Jonathan", "Lehmann, Fabian", "Thamsen, Lauritz", "Leser, U.", "Kao, Odej"]
  date: 2024
  page-range: 171-185
  serial-number: {doi: "10.1016/j.future.2023.08.022"}
  url: "https://github.com/CRC-FONDA/Lotaru-traces"
  parent: {type: periodical, title: "Future Generation Computer Systems", volume: 150}
gavel-throughputs:
  type: article
  title: "Heterogeneity-Aware Cluster Scheduling Policies for Deep Learning Workloads"
  author:
    - "Narayanan, Deepak"
    - "Santhanam, Keshav"
    - "Kazhamiaka, Fiodar"
    - "Phanishayee, Amar"
    - "Zaharia, Matei"
  date: 2020
  page-range: 481-498
  url: "https://github.com/stanford-futuredata/gavel"
  parent: {type: proceedings, title: "14th USENIX Symposium on Operating Systems Design and Implementation (OSDI)"}

lumos:
  type: repository
  title: "lumos-dataset: runtimes and resource use of big-data applications on cloud VMs"
  url: https://github.com/jind5182/lumos-dataset
