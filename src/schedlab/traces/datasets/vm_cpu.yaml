planetlab:
  title: PlanetLab CPU use, ten days of 2011
  credit: The CoMon project; Anton Beloglazov and Rajkumar Buyya
  terms: No licence stated
  format: planetlab
  path: planetlab/planetlab-workload-traces.tar.gz
  generator: schedlab.workloads.vm_model
  files:
    - path: planetlab/planetlab-workload-traces.tar.gz
      sha256: "content:9b79724e335f91980a7cbe11130b37ad5a992ee71d1c42de925d9412ffb490c8"
      urls:
        - https://github.com/beloglazov/planetlab-workload-traces/archive/344ffdbf7e528bfa6f276014e889e68a0cb640c2.tar.gz

google-vms:
  title: CPU use of 1,600 VM-days, derived from ten days of Google's 2011 cluster trace
  credit: Google; derived by the authors of "Virtual Machine Consolidation with Multiple Usage Prediction for Energy-Efficient Cloud Data Centers", who ask to be cited
  terms: Google's trace is CC-BY-4.0; the derived set states no licence
  format: google-vms
  path: google-vms/GCD_VMs.tar.gz
  generator: schedlab.workloads.vm_model
  files:
    - path: google-vms/GCD_VMs.tar.gz
      sha256: "3df5170967bd936b7d29d0d7e3b2459911dfde93e9dd1ac694f0ac7355090f73"
      urls:
        - https://raw.githubusercontent.com/HiPro-IT/CPU-and-Memory-resource-usage-from-Google-Cluster-Data/327b8ce301d43fd09e0a6b63279edca0728d1af8/GCD_VMs.tar.gz

bitbrains:
  title: Bitbrains CPU use of 24 VMs, August 2013
  credit: Bitbrains; the Grid Workloads Archive, GWA-T-12
  terms: A third party's copy
  format: bitbrains
  path: bitbrains-rnd/2013-8
  generator: schedlab.workloads.vm_model
  files:
    - path: bitbrains-rnd/2013-8/1.csv
      sha256: "a4ea4faaafa270a48119fb7969925012736cc599fbd33a49dc950d90f2de61fb"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/1.csv
    - path: bitbrains-rnd/2013-8/101.csv
      sha256: "cc192f77e6d6cb0c37acfc48d982f117ebfc209a92a9e1849376d164fc2efc9b"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/101.csv
    - path: bitbrains-rnd/2013-8/121.csv
      sha256: "d05ca6d4dc85935864a673f3dece2ed9ff7ca3a4b4c85c5429cca3d2cfa9a089"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/121.csv
    - path: bitbrains-rnd/2013-8/141.csv
      sha256: "d4287537d6a26227a897d33ecf3a43670c63336b86241e2b0f97be889e91e5e7"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/141.csv
    - path: bitbrains-rnd/2013-8/161.csv
      sha256: "3ef2eee5096499daad0a830cc7dbc8452835935a0369eccde9344592c5550e81"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/161.csv
    - path: bitbrains-rnd/2013-8/181.csv
      sha256: "01407ad7165517947c4d733774b6fb47b664f4540ee9181c68f45a767e0a7174"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/181.csv
    - path: bitbrains-rnd/2013-8/201.csv
      sha256: "7c3bd415a3a8a7c29dac62d4aa50e75075dd83084facf5ae44636106b03f5752"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/201.csv
    - path: bitbrains-rnd/2013-8/21.csv
      sha256: "5d4f7a97d696285b009df81d8d470b7d21f288dc0bbe00bdfa18335ed52faf5b"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/21.csv
    - path: bitbrains-rnd/2013-8/221.csv
      sha256: "b7ba31df411f60e737598dfa3d63d47a66a93845d213eb0ba03e0ac5156d6330"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/221.csv
    - path: bitbrains-rnd/2013-8/241.csv
      sha256: "a1dc0484946206865afa9966e684a93eb9a207f9f6eb0d147166191884636479"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/241.csv
    - path: bitbrains-rnd/2013-8/261.csv
      sha256: "b8538e47672347c3abde1c9a8ea91737b06123b53ece1c61a9a4b29913826194"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/261.csv
    - path: bitbrains-rnd/2013-8/281.csv
      sha256: "7358c0c98bef10d05b750c61a13ab18d7c6a6397df7ea0ff60884428e193d2a5"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/281.csv
    - path: bitbrains-rnd/2013-8/301.csv
      sha256: "45ee5843b1f7798999be892d72c0152459f751ba39cfe7cd0f1d6d57e0351c4b"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/301.csv
    - path: bitbrains-rnd/2013-8/321.csv
      sha256: "053a192ac6ab00b8b5655d7778799b18b492dd90cca58c19991cc0eaa4bfaf1a"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/321.csv
    - path: bitbrains-rnd/2013-8/341.csv
      sha256: "b52555709cacb3121b29ade4170d33f9f09c8b06e5d9fe6ce4efb3c35aeec6b2"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/341.csv
    - path: bitbrains-rnd/2013-8/361.csv
      sha256: "bf3217919f919cdf661a1cb719b0442669f6f5f2b7baf6c42a6ce5defecea3e4"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/361.csv
    - path: bitbrains-rnd/2013-8/381.csv
      sha256: "b4d85bafbac7dab95f50c91e105466f27369b92284e85c56bc77d2d4494c94b1"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/381.csv
    - path: bitbrains-rnd/2013-8/401.csv
      sha256: "c93fc618e43ddbbabf34c348b026028fe186b42201e37190d621d37999c5113f"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/401.csv
    - path: bitbrains-rnd/2013-8/41.csv
      sha256: "5a70f42f79a628b163c338737249fe257b901ef1fa51b5974447b85cefc4a238"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/41.csv
    - path: bitbrains-rnd/2013-8/421.csv
      sha256: "01b9bd9622c12fa871419ba271358aabbfb064b6fdd898ebebafa5d6c913a6fa"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/421.csv
    - path: bitbrains-rnd/2013-8/441.csv
      sha256: "3b887f0d1cff2799e1575fe1986ea3a24fd5508791f9e932fdc068f85d5394fd"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/441.csv
    - path: bitbrains-rnd/2013-8/461.csv
      sha256: "1a9c8be8102d59ac52a694a1bea81c720963ce1b7ecf919bb53899a2bb07f6d4"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/461.csv
    - path: bitbrains-rnd/2013-8/61.csv
      sha256: "d637da96d4edc067d1e7d3b78b05c31615d0a8901cd77649d0bb1934db527e12"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/61.csv
    - path: bitbrains-rnd/2013-8/81.csv
      sha256: "fac15723a0d19714e41dd74d3297647aa960a4b58b679aab8de70a9c807afd55"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/81.csv

# A folder of its own, since the reader takes every file of a folder.
bitbrains-100:
  title: Bitbrains use and sizes of 100 VMs, August 2013
  credit: Bitbrains; the Grid Workloads Archive, GWA-T-12
  terms: A third party's copy
  format: bitbrains
  path: bitbrains-100
  files:
    - path: bitbrains-100/1.csv
      in_mirror: bitbrains-rnd/2013-8/1.csv
      sha256: "a4ea4faaafa270a48119fb7969925012736cc599fbd33a49dc950d90f2de61fb"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/1.csv
    - path: bitbrains-100/6.csv
      in_mirror: bitbrains-rnd/2013-8/6.csv
      sha256: "c10bff16c7a00c24cdc50d8e9848470c5a2c84dd9461046efea1f6dde4db3cdd"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/6.csv
    - path: bitbrains-100/11.csv
      in_mirror: bitbrains-rnd/2013-8/11.csv
      sha256: "fcd3b56548ab2d7f59962848277069d76ce3cfb43bade1ee09523f705f8ddc92"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/11.csv
    - path: bitbrains-100/16.csv
      in_mirror: bitbrains-rnd/2013-8/16.csv
      sha256: "837dbf7b75f88d0262c08e6e352308e7843d608b7d8ba630eefab2b9ba90853e"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/16.csv
    - path: bitbrains-100/21.csv
      in_mirror: bitbrains-rnd/2013-8/21.csv
      sha256: "5d4f7a97d696285b009df81d8d470b7d21f288dc0bbe00bdfa18335ed52faf5b"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/21.csv
    - path: bitbrains-100/26.csv
      in_mirror: bitbrains-rnd/2013-8/26.csv
      sha256: "0c1162bd523543d8c740150bb015cc0aadedb44e53f7f8ef9bf7c8b6f015971e"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/26.csv
    - path: bitbrains-100/31.csv
      in_mirror: bitbrains-rnd/2013-8/31.csv
      sha256: "79d8ca6d9779313c7449362e7b48d63ef04c637fb19ebfc883306c0654eb7bf7"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/31.csv
    - path: bitbrains-100/36.csv
      in_mirror: bitbrains-rnd/2013-8/36.csv
      sha256: "e91d52ad03ec09efb71189cb0dd90bcd042dfee5477346d4d0cdafe69259cf6d"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/36.csv
    - path: bitbrains-100/41.csv
      in_mirror: bitbrains-rnd/2013-8/41.csv
      sha256: "5a70f42f79a628b163c338737249fe257b901ef1fa51b5974447b85cefc4a238"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/41.csv
    - path: bitbrains-100/46.csv
      in_mirror: bitbrains-rnd/2013-8/46.csv
      sha256: "2ebccfc6741f7872876e529cb30514ae71efefe49871b6963d9b6f9b0a91b271"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/46.csv
    - path: bitbrains-100/51.csv
      in_mirror: bitbrains-rnd/2013-8/51.csv
      sha256: "9309bb1e2a10ebe1ee6c1e6d0143a4e52e3cd56b42ea683e0217af42245eb88a"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/51.csv
    - path: bitbrains-100/56.csv
      in_mirror: bitbrains-rnd/2013-8/56.csv
      sha256: "544de91766b505eab8b0a7389dd86ff95fd2ca8d8d41621f7010a907a996d5a0"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/56.csv
    - path: bitbrains-100/61.csv
      in_mirror: bitbrains-rnd/2013-8/61.csv
      sha256: "d637da96d4edc067d1e7d3b78b05c31615d0a8901cd77649d0bb1934db527e12"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/61.csv
    - path: bitbrains-100/66.csv
      in_mirror: bitbrains-rnd/2013-8/66.csv
      sha256: "71b489ba6ec3a7c2fe539d1891d16bb5b28acd3374a09451952e62b1e708b22b"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/66.csv
    - path: bitbrains-100/71.csv
      in_mirror: bitbrains-rnd/2013-8/71.csv
      sha256: "16faa4d157fd3af22c972046c04fe747ee3df2cd5847c3a600f1009a7822665d"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/71.csv
    - path: bitbrains-100/76.csv
      in_mirror: bitbrains-rnd/2013-8/76.csv
      sha256: "81876eafb7fef03ba1f0fa027cf719cc208ab1379ba550feb30d5abf7d8ce8b7"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/76.csv
    - path: bitbrains-100/81.csv
      in_mirror: bitbrains-rnd/2013-8/81.csv
      sha256: "fac15723a0d19714e41dd74d3297647aa960a4b58b679aab8de70a9c807afd55"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/81.csv
    - path: bitbrains-100/86.csv
      in_mirror: bitbrains-rnd/2013-8/86.csv
      sha256: "b43bd27d6183e5df18099d89d296c716a0e6c6631062ac11e3e0472222a36aca"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/86.csv
    - path: bitbrains-100/91.csv
      in_mirror: bitbrains-rnd/2013-8/91.csv
      sha256: "a84853743275fbcac57d54a98a77d65d30eebe3d0524115ef5a1c6e56ca2861c"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/91.csv
    - path: bitbrains-100/96.csv
      in_mirror: bitbrains-rnd/2013-8/96.csv
      sha256: "36a3454e2ec0c40456f539a6e3dee32d69a43eca1ec62736bdf59b667d107e0e"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/96.csv
    - path: bitbrains-100/101.csv
      in_mirror: bitbrains-rnd/2013-8/101.csv
      sha256: "cc192f77e6d6cb0c37acfc48d982f117ebfc209a92a9e1849376d164fc2efc9b"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/101.csv
    - path: bitbrains-100/106.csv
      in_mirror: bitbrains-rnd/2013-8/106.csv
      sha256: "bd1c079eb3394a44af10034c812134ca318739249304f5966ab190d85670b74c"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/106.csv
    - path: bitbrains-100/111.csv
      in_mirror: bitbrains-rnd/2013-8/111.csv
      sha256: "8e08fa68f5573d27c7a8b92f99c94ed8dcb52d44dfaadfa4c59d59028aa4657b"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/111.csv
    - path: bitbrains-100/116.csv
      in_mirror: bitbrains-rnd/2013-8/116.csv
      sha256: "9adf9d78f7480a63ccec477b33038cca089cfe299dba6dc5e3971bbdeb988fe3"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/116.csv
    - path: bitbrains-100/121.csv
      in_mirror: bitbrains-rnd/2013-8/121.csv
      sha256: "d05ca6d4dc85935864a673f3dece2ed9ff7ca3a4b4c85c5429cca3d2cfa9a089"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/121.csv
    - path: bitbrains-100/126.csv
      in_mirror: bitbrains-rnd/2013-8/126.csv
      sha256: "b77f51249e3db8fa79ead316cabb43d4b0fee7975c300bd27837a145291e3339"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/126.csv
    - path: bitbrains-100/131.csv
      in_mirror: bitbrains-rnd/2013-8/131.csv
      sha256: "a85042c026d19dac09b6c4a3b69c4f7feb88351b2a5e0c4487cccfde848c3496"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/131.csv
    - path: bitbrains-100/136.csv
      in_mirror: bitbrains-rnd/2013-8/136.csv
      sha256: "50c49aaa49aff840749b5d3b960a51ac5e852fbfd0f3433e2426f420a348abd5"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/136.csv
    - path: bitbrains-100/141.csv
      in_mirror: bitbrains-rnd/2013-8/141.csv
      sha256: "d4287537d6a26227a897d33ecf3a43670c63336b86241e2b0f97be889e91e5e7"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/141.csv
    - path: bitbrains-100/146.csv
      in_mirror: bitbrains-rnd/2013-8/146.csv
      sha256: "ae46551fc7fd4cfab648e465f9a45264060bbea3d5c3116906420e8c47c74285"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/146.csv
    - path: bitbrains-100/151.csv
      in_mirror: bitbrains-rnd/2013-8/151.csv
      sha256: "d5e669b2d0349c4ac8cd7e200cac8677b8f342ed41548562460b945783a61798"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/151.csv
    - path: bitbrains-100/156.csv
      in_mirror: bitbrains-rnd/2013-8/156.csv
      sha256: "365d96bdcc88ce3773738308599ed0a71ec8d5c5cda73e2c6f37402f11432d88"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/156.csv
    - path: bitbrains-100/161.csv
      in_mirror: bitbrains-rnd/2013-8/161.csv
      sha256: "3ef2eee5096499daad0a830cc7dbc8452835935a0369eccde9344592c5550e81"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/161.csv
    - path: bitbrains-100/166.csv
      in_mirror: bitbrains-rnd/2013-8/166.csv
      sha256: "1b55af559764f0861f34550d5a3167d742671063f55cb065e5d04da5a0b5d2dd"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/166.csv
    - path: bitbrains-100/171.csv
      in_mirror: bitbrains-rnd/2013-8/171.csv
      sha256: "66aff37f79ba3d634a3e6d5e9549b0bf5b565f6923f240b42ea3419594da53a8"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/171.csv
    - path: bitbrains-100/176.csv
      in_mirror: bitbrains-rnd/2013-8/176.csv
      sha256: "dbc9344a7eaf289d43b055a8a43a24709d8071f30a1180ae889b85a3f82f05bf"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/176.csv
    - path: bitbrains-100/181.csv
      in_mirror: bitbrains-rnd/2013-8/181.csv
      sha256: "01407ad7165517947c4d733774b6fb47b664f4540ee9181c68f45a767e0a7174"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/181.csv
    - path: bitbrains-100/186.csv
      in_mirror: bitbrains-rnd/2013-8/186.csv
      sha256: "fd1311448810da0b02473a6940531381c9d3163039fabde508f2af31448a7ab0"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/186.csv
    - path: bitbrains-100/191.csv
      in_mirror: bitbrains-rnd/2013-8/191.csv
      sha256: "1abfc7b05e07694da52c98aff0737b5e225ca0811a2b91bdc481c4eadb126fcb"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/191.csv
    - path: bitbrains-100/196.csv
      in_mirror: bitbrains-rnd/2013-8/196.csv
      sha256: "4cbce2dc189b90c2a66ec056dfdd2cc2d3577c5d918b9a0711b9239c004e8ab3"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/196.csv
    - path: bitbrains-100/201.csv
      in_mirror: bitbrains-rnd/2013-8/201.csv
      sha256: "7c3bd415a3a8a7c29dac62d4aa50e75075dd83084facf5ae44636106b03f5752"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/201.csv
    - path: bitbrains-100/206.csv
      in_mirror: bitbrains-rnd/2013-8/206.csv
      sha256: "a46ddf767ea830181e2f3306b3615732c1d28a2b431cf827749bdf256a018987"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/206.csv
    - path: bitbrains-100/211.csv
      in_mirror: bitbrains-rnd/2013-8/211.csv
      sha256: "61b3cf378b24cd4aefdc3df59e79cb7ce713256ef3aeaf2fb7a640f150877a02"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/211.csv
    - path: bitbrains-100/216.csv
      in_mirror: bitbrains-rnd/2013-8/216.csv
      sha256: "c18f4a7eaa444f8eee435754dc73621a05afb0aede2a307a5a4c909ca9270a1d"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/216.csv
    - path: bitbrains-100/221.csv
      in_mirror: bitbrains-rnd/2013-8/221.csv
      sha256: "b7ba31df411f60e737598dfa3d63d47a66a93845d213eb0ba03e0ac5156d6330"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/221.csv
    - path: bitbrains-100/226.csv
      in_mirror: bitbrains-rnd/2013-8/226.csv
      sha256: "7eb0d8d67f71aabf0e8bf8cf627e6e28cd98ec8c33f09977415f51737f28c235"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/226.csv
    - path: bitbrains-100/231.csv
      in_mirror: bitbrains-rnd/2013-8/231.csv
      sha256: "f3d40ac88fa021d71f6edca2d1ae8c29285d0becedcd44c248897cfd72f61ed7"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/231.csv
    - path: bitbrains-100/236.csv
      in_mirror: bitbrains-rnd/2013-8/236.csv
      sha256: "356f72eb3e130c64c84f2b3fe0743166f12c2867ee6df6bbaed9b32e8396993a"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/236.csv
    - path: bitbrains-100/241.csv
      in_mirror: bitbrains-rnd/2013-8/241.csv
      sha256: "a1dc0484946206865afa9966e684a93eb9a207f9f6eb0d147166191884636479"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/241.csv
    - path: bitbrains-100/246.csv
      in_mirror: bitbrains-rnd/2013-8/246.csv
      sha256: "1233bffad10d72ad69104a620bb0a878d2ed3a171c049abbb1baac05a49436ff"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/246.csv
    - path: bitbrains-100/251.csv
      in_mirror: bitbrains-rnd/2013-8/251.csv
      sha256: "10ab0ed8179a1d38261d01df38440a995fdf9be72c638c531045aee538713e9e"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/251.csv
    - path: bitbrains-100/256.csv
      in_mirror: bitbrains-rnd/2013-8/256.csv
      sha256: "9efdb1e927e691e427d4f2e784b4b78eb1c6df26ed8e8e8bf6b3d84bfc3e5a0f"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/256.csv
    - path: bitbrains-100/261.csv
      in_mirror: bitbrains-rnd/2013-8/261.csv
      sha256: "b8538e47672347c3abde1c9a8ea91737b06123b53ece1c61a9a4b29913826194"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/261.csv
    - path: bitbrains-100/266.csv
      in_mirror: bitbrains-rnd/2013-8/266.csv
      sha256: "a2270005423763c10efb153ea6e100fc9c003632f8d466b68c6f4116bd7fa1ac"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/266.csv
    - path: bitbrains-100/271.csv
      in_mirror: bitbrains-rnd/2013-8/271.csv
      sha256: "dfab220ceed6020eac671d45913861fae73120d5d7716339cab3935ff191fc90"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/271.csv
    - path: bitbrains-100/276.csv
      in_mirror: bitbrains-rnd/2013-8/276.csv
      sha256: "9830897de1437706be16eecc3bda53ba4e44752192088479eb0383040cb6d982"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/276.csv
    - path: bitbrains-100/281.csv
      in_mirror: bitbrains-rnd/2013-8/281.csv
      sha256: "7358c0c98bef10d05b750c61a13ab18d7c6a6397df7ea0ff60884428e193d2a5"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/281.csv
    - path: bitbrains-100/286.csv
      in_mirror: bitbrains-rnd/2013-8/286.csv
      sha256: "4edc81a35659badab9021dc7fb7fb46e04f96257a43d79faacfaec7b61ec5682"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/286.csv
    - path: bitbrains-100/291.csv
      in_mirror: bitbrains-rnd/2013-8/291.csv
      sha256: "e9be0f41bdb95d412cde5cdd8b05693055b2fc7fbfed0883647bec4b084f9dba"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/291.csv
    - path: bitbrains-100/296.csv
      in_mirror: bitbrains-rnd/2013-8/296.csv
      sha256: "135bb226b56a70e18d84cd37f2b57e692d3550d64256460dcc13297609771eb6"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/296.csv
    - path: bitbrains-100/301.csv
      in_mirror: bitbrains-rnd/2013-8/301.csv
      sha256: "45ee5843b1f7798999be892d72c0152459f751ba39cfe7cd0f1d6d57e0351c4b"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/301.csv
    - path: bitbrains-100/306.csv
      in_mirror: bitbrains-rnd/2013-8/306.csv
      sha256: "35b154098ad1623084c3bd1a6dcf33b0758fe594de7692689a11e4b5875f5920"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/306.csv
    - path: bitbrains-100/311.csv
      in_mirror: bitbrains-rnd/2013-8/311.csv
      sha256: "7835df8895d04dbdb00ed236b54e3d4cd84daadc850ad7151bc4170df50c9354"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/311.csv
    - path: bitbrains-100/316.csv
      in_mirror: bitbrains-rnd/2013-8/316.csv
      sha256: "4c174af36f68f10bd86965c7038e9fd187e4fe32fdd171a954611fcea80e89ed"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/316.csv
    - path: bitbrains-100/321.csv
      in_mirror: bitbrains-rnd/2013-8/321.csv
      sha256: "053a192ac6ab00b8b5655d7778799b18b492dd90cca58c19991cc0eaa4bfaf1a"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/321.csv
    - path: bitbrains-100/326.csv
      in_mirror: bitbrains-rnd/2013-8/326.csv
      sha256: "ee61a6659223dc6a84453b829448800d46f45706a8e5660dda5304479d2ba5da"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/326.csv
    - path: bitbrains-100/331.csv
      in_mirror: bitbrains-rnd/2013-8/331.csv
      sha256: "cbbd50f6aab2403c9fead44fc4ac7907e3a6f05d63b703a1d0b0cdd5325e1359"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/331.csv
    - path: bitbrains-100/336.csv
      in_mirror: bitbrains-rnd/2013-8/336.csv
      sha256: "10fd977b855e7de0a9d5da2ff84a2b313115a1cdcaa2a830a8e436507c2dd8fd"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/336.csv
    - path: bitbrains-100/341.csv
      in_mirror: bitbrains-rnd/2013-8/341.csv
      sha256: "b52555709cacb3121b29ade4170d33f9f09c8b06e5d9fe6ce4efb3c35aeec6b2"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/341.csv
    - path: bitbrains-100/346.csv
      in_mirror: bitbrains-rnd/2013-8/346.csv
      sha256: "b1183aa3bba0c96564905bd97ed369a6f5a2cf06235216798523020986e76a1a"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/346.csv
    - path: bitbrains-100/351.csv
      in_mirror: bitbrains-rnd/2013-8/351.csv
      sha256: "a5b33685741f3ba5caac7591ad9c98800b79d63cce7120ad0b0b57f0b16524ec"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/351.csv
    - path: bitbrains-100/356.csv
      in_mirror: bitbrains-rnd/2013-8/356.csv
      sha256: "ce8b0a3cd2967a7a88f6f1e8af112d6d03440126301f4e08619ad6a61fb39ed5"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/356.csv
    - path: bitbrains-100/361.csv
      in_mirror: bitbrains-rnd/2013-8/361.csv
      sha256: "bf3217919f919cdf661a1cb719b0442669f6f5f2b7baf6c42a6ce5defecea3e4"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/361.csv
    - path: bitbrains-100/366.csv
      in_mirror: bitbrains-rnd/2013-8/366.csv
      sha256: "adff6ab8656bc1de5bb9b5f2c65c5e8b90fa4fbb561f5bc7cf5a6f2936c37562"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/366.csv
    - path: bitbrains-100/371.csv
      in_mirror: bitbrains-rnd/2013-8/371.csv
      sha256: "6e31aeacc5115afc87a2f479443dee2b52602e9256822df51a8912edcf8b9f3e"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/371.csv
    - path: bitbrains-100/376.csv
      in_mirror: bitbrains-rnd/2013-8/376.csv
      sha256: "74a4009b99d3accc60671f3acff02e19ee06c5b9f1b95a1d3abf68bdb3e6e5a7"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/376.csv
    - path: bitbrains-100/381.csv
      in_mirror: bitbrains-rnd/2013-8/381.csv
      sha256: "b4d85bafbac7dab95f50c91e105466f27369b92284e85c56bc77d2d4494c94b1"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/381.csv
    - path: bitbrains-100/386.csv
      in_mirror: bitbrains-rnd/2013-8/386.csv
      sha256: "0f37c02c1c52fa194558e17081ba06e804df79d0727dac86d2b05011d1a6d75c"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/386.csv
    - path: bitbrains-100/391.csv
      in_mirror: bitbrains-rnd/2013-8/391.csv
      sha256: "e01187d0c1466dc03de76f6f4f92e9d70afe5a6ac60190dd5d49697e2e639fee"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/391.csv
    - path: bitbrains-100/396.csv
      in_mirror: bitbrains-rnd/2013-8/396.csv
      sha256: "b70a158444119b744346b160a90fda6a0b007bac9a7de7737b0754a1769ff28c"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/396.csv
    - path: bitbrains-100/401.csv
      in_mirror: bitbrains-rnd/2013-8/401.csv
      sha256: "c93fc618e43ddbbabf34c348b026028fe186b42201e37190d621d37999c5113f"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/401.csv
    - path: bitbrains-100/406.csv
      in_mirror: bitbrains-rnd/2013-8/406.csv
      sha256: "ed376661576817b8e02425c14e777c587587e435c9d99b48d944203e209f2f4d"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/406.csv
    - path: bitbrains-100/411.csv
      in_mirror: bitbrains-rnd/2013-8/411.csv
      sha256: "334d7f7ebab8b83a25e4f5e12473632d63b0b2613a3a69e0b93ed5615dbf30cd"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/411.csv
    - path: bitbrains-100/416.csv
      in_mirror: bitbrains-rnd/2013-8/416.csv
      sha256: "e95d2c2de73e52c878bd882cccbe520d37add146a8ac5a5add141d27c993a9e4"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/416.csv
    - path: bitbrains-100/421.csv
      in_mirror: bitbrains-rnd/2013-8/421.csv
      sha256: "01b9bd9622c12fa871419ba271358aabbfb064b6fdd898ebebafa5d6c913a6fa"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/421.csv
    - path: bitbrains-100/426.csv
      in_mirror: bitbrains-rnd/2013-8/426.csv
      sha256: "fda9fd1f2f1b1e76516809a5db0cf5e1b7d511b49808fd22e0b344e43c630699"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/426.csv
    - path: bitbrains-100/431.csv
      in_mirror: bitbrains-rnd/2013-8/431.csv
      sha256: "943193877c662c288a7dd0c516b0eefbc3d175bc572117cec9ca40b000505090"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/431.csv
    - path: bitbrains-100/436.csv
      in_mirror: bitbrains-rnd/2013-8/436.csv
      sha256: "d8590ab029dcaf075a768f56ee7e5361b877ffff2f0dfd60d4d400f111f84c53"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/436.csv
    - path: bitbrains-100/441.csv
      in_mirror: bitbrains-rnd/2013-8/441.csv
      sha256: "3b887f0d1cff2799e1575fe1986ea3a24fd5508791f9e932fdc068f85d5394fd"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/441.csv
    - path: bitbrains-100/446.csv
      in_mirror: bitbrains-rnd/2013-8/446.csv
      sha256: "5a5a8ca857b8eaac6ddb038c9648b1fd5bde1630130a2eed3ec7cdf61e8ccca7"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/446.csv
    - path: bitbrains-100/451.csv
      in_mirror: bitbrains-rnd/2013-8/451.csv
      sha256: "994a3d422f1f1e4fb47dab5e3fe44c400effd40b27db497f35e4727f47620b54"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/451.csv
    - path: bitbrains-100/456.csv
      in_mirror: bitbrains-rnd/2013-8/456.csv
      sha256: "20a03a8af892351d04d47072d8f134daa2e36dc80c4bb11eb569074be6408547"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/456.csv
    - path: bitbrains-100/461.csv
      in_mirror: bitbrains-rnd/2013-8/461.csv
      sha256: "1a9c8be8102d59ac52a694a1bea81c720963ce1b7ecf919bb53899a2bb07f6d4"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/461.csv
    - path: bitbrains-100/466.csv
      in_mirror: bitbrains-rnd/2013-8/466.csv
      sha256: "76c1976120175f3f752fe75821744afbf99eb09bc9f131770fb75bed284e65ca"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/466.csv
    - path: bitbrains-100/471.csv
      in_mirror: bitbrains-rnd/2013-8/471.csv
      sha256: "4bd4bbc1b9318c20740b76ea95134f337fdffa42ac1699884e48a2590f91f377"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/471.csv
    - path: bitbrains-100/476.csv
      in_mirror: bitbrains-rnd/2013-8/476.csv
      sha256: "59da0c057a6ad438c32257a72ffe5aa4a843613063a0ee641416efb243a1caef"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/476.csv
    - path: bitbrains-100/481.csv
      in_mirror: bitbrains-rnd/2013-8/481.csv
      sha256: "dcbb6b43fe1a34d3ad81e2289c68068b04e2b86d7d53f5fea8eda4dba5c936d8"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/481.csv
    - path: bitbrains-100/486.csv
      in_mirror: bitbrains-rnd/2013-8/486.csv
      sha256: "c890bc45e951b490e98b65ac4d25181fa982d068594acfb1096d70225dcddcf8"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/486.csv
    - path: bitbrains-100/491.csv
      in_mirror: bitbrains-rnd/2013-8/491.csv
      sha256: "e5e25008890fdcd6be8d9bfdb08374c0bb64cc46eac92c4286af1f26c06026eb"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/491.csv
    - path: bitbrains-100/496.csv
      in_mirror: bitbrains-rnd/2013-8/496.csv
      sha256: "b3f08fb10b4e83bc7bd3e1e67ca2e039d5e3f33f4eb76e7ffe470a87fc01eaed"
      urls:
        - https://raw.githubusercontent.com/JessieRayeBauer/Time-Series-Forecasting-/0901a0da3024507c7732c782621e590077abca64/rnd/2013-8/496.csv
