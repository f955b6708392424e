consolidation:
  datasets: [planetlab, google-vms] # the last may be left out
  days: 10 # of PlanetLab; the first three are for tuning
  shuffles: 5 # orders of the VMs, to see how far they move the energy
  confirm_on: [bitbrains-100] # real traces that had no part in the design
