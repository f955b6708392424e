# The datacenter of Beloglazov and Buyya (2012). To describe your own, copy present-day.yaml.
# As in their model, memory limits only the first placement, unless the trace gives the VMs' sizes.
version: 1
name: Beloglazov and Buyya
migration_mb_per_s: 62.5

# Hosts take these types in turn. `power_w` is at evenly spaced loads from idle to full.
host_types:
  - name: G4
    cores: 2
    core_mips: 1860
    memory_mb: 4096
    power_w: [86, 89.4, 92.6, 96, 99.5, 102, 106, 108, 112, 114, 117]
  - name: G5
    cores: 2
    core_mips: 2660
    memory_mb: 4096
    power_w: [93.7, 97, 101, 105, 110, 116, 121, 125, 129, 133, 135]

# VMs have one core. They take these types in equal blocks, in the trace's order.
vm_types:
  - {mips: 2500, memory_mb: 870}
  - {mips: 2000, memory_mb: 1740}
  - {mips: 1000, memory_mb: 1740}
  - {mips: 500, memory_mb: 613}
