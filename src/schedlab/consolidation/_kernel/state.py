"""The engine's state. Hosts and VMs are known by their positions."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from schedlab.core.records import Int8, Int32, Struct, UInt32

HISTORY = 30  # samples
WINDOW = 32  # a history is handled at this fixed length, which the compiler vectorises
BLOCK = 32  # destinations that are priced together
NOWHERE = -1
GRAIN = 2.0**-10  # MIPS and MB are multiples of this, so adding and removing them is exact


class Host(Struct):
    """Its totals are those of the VMs now planned for it."""

    demand: float
    capacity: float  # this and the next in MIPS
    core_mips: float
    start_power_w: float  # at the round's start
    curve: UInt32  # where its power curve begins in `State.curves_w`
    vms: Int32
    used_mb: float  # its VMs' sizes
    use_mb: float  # what they were last seen to use of them
    limit_mb: float  # to which sizes may add up
    memory_mb: float
    power_w: float
    variance: float
    steps: float  # of its power curve
    peak_w: float
    start_load: float
    cores: float
    wake_s: float
    wake_j: float
    ready_s: float  # when it will be up, from the start of the interval
    next_of_kind: Int32  # the next host of its kind
    first_guest: Int32  # of those that ran on it at the round's start
    last_move: Int32  # in `State.moves`, that brings it a VM from an overloaded host
    listed: UInt32  # its position among the destinations, if it is one
    overloaded: Int8
    on: Int8
    vacated: Int8  # whether its last VM left just now. It stays on if this round gives it another
    sending: Int8  # whether a VM is still leaving it. It then takes none
    held: Int8  # whether a migration or a wake-up from an earlier round keeps it from being drained
    received: Int8  # whether a drained host's VMs were planned onto it in this round
    told_overloaded: Int8  # this and the next replace the policies' answers, if `Status` says so
    told_to_drain: Int8


Lanes = Annotated[np.ndarray, (np.float64, BLOCK)]
WholeLanes = Annotated[np.ndarray, (np.int64, BLOCK)]


class Offers(Struct):
    """A block of destinations. Each field has a lane for each of them."""

    cost: Lanes  # for the VM in hand
    room_mips: Lanes  # no larger demand fits
    headroom: Lanes  # see `screening.py`
    on_w: Lanes  # power as planned, or idle power if the host is off
    slope: Lanes  # in watts per MIPS, until `to_bend_mips` more are demanded
    to_bend_mips: Lanes
    next_slope: Lanes
    start_power_w: Lanes
    after_w: Lanes  # with the VM in hand, if that may reach past a second bend
    position: Lanes  # along its power curve, with that VM
    steps: Lanes
    curve: WholeLanes
    free_mb: Lanes
    demand: Lanes
    capacity: Lanes
    peak_w: Lanes
    limit_mb: Lanes
    wake_s: Lanes
    wake_j: Lanes
    vms: WholeLanes
    host: WholeLanes
    lowest_host: int
    padding: Annotated[np.ndarray, (np.int64, 7)]  # to a whole number of cache lines


class Vm(Struct):
    """The fields up to `leaving` are read many times in a round, and fill one cache line."""

    demand: float  # as the planner sees it
    sample: float  # in MIPS, of the interval that is being observed or metered
    next_sample: float
    cores: float
    memory_mb: float
    use_mb: float  # as the planner sees it
    host: Int32  # where it runs, or NOWHERE
    planned: Int32  # where it will run when its migration has ended
    next_guest: Int32  # the VM that came to the same host after it
    migrating: Int8
    leaving: Int8
    ends_s: float  # of its migration, from the start of the interval
    starts_s: float
    window_sum: float
    window_squares: float
    variance: float
    mips: float
    assumed_mips: float  # until a sample has been seen
    migration_s: float
    short_s: float  # spent on hosts that were short of CPU, less `Reading.short_s` of its host
    row: Int32  # of the trace, by which policies know it
    told_host: Int32  # where a given plan puts it
    recorded_host: Int32
    first_host: Int32
    padding: Annotated[np.ndarray, (np.int64, 5)]  # to a whole number of cache lines


class Change(Struct):
    """A VM's arrival or departure, at the start of an interval."""

    interval: int
    vm: int


class Move(Struct):
    vm: Int32
    source: Int32
    destination: Int32
    previous: Int32  # the destination's `last_move` before this one


class Status(Struct):
    interval: int  # the next to be planned for and metered
    seen: int  # how many samples the planner has seen
    live_vms: int  # how many of `State.by_arrival` are in use
    busy: int  # and of `State.busy`
    destinations: int  # and of the lanes in `Work.offers`
    vacated: int  # and of `Work.vacated`
    moves: int  # and of `State.moves`
    earlier_moves: int  # those of them that were made before this round
    under_way: int  # how many of `Meter.under_way` are in use
    arrived: int  # and of `State.arrivals` have happened
    departed: int
    pack_due: Int8
    draws: int  # random numbers used
    bad_choice: int  # what the selection policy answered, if that was no VM's position
    told_plan: Int8  # these three say which decisions the caller has taken for this round
    told_overloaded: Int8
    told_drain: Int8


class Reading(Struct):
    """One host's load in one stretch of an interval, and its totals so far."""

    asked: float
    wanted: float  # what is asked, less what VMs' cores could not give
    wanted_at_end: float
    core_mips: float
    energy_j: float
    on_s: float
    short_s: float
    held_mb: float  # its VMs' sizes
    use_mb: float
    peak_mb: float  # the most that it has held
    memory_short_s: float
    wakeups: int
    occupied: Int8
    incoming: Int8


class Interval(Struct):
    energy_j: float
    on_s: float
    short_s: float
    demanded: float  # this and the next two in MIPS x s
    unmet: float
    denied: float  # to migrating VMs
    held_mb: float  # all VMs' sizes
    use_mb: float
    memory_short_s: float
    vms: int
    migrations: int
    wakeups: int
    without_room: int  # arrivals that no host would take


class Rules(NamedTuple):
    migrate: bool
    slavda: bool
    pack_round: int  # 0 unless the framework is static packing
    delete_idle: bool
    incoming_is_short: bool
    instant: bool
    weighted_regression: bool
    enforce_memory: bool
    every_empty_host: bool  # whether the placement policy may tell those of a kind apart
    arrive_as_recorded: bool
    always_on: bool
    slow_wake: bool  # whether any host takes time to wake
    interval_s: float
    most_cores: float  # of any VM
    piece_mips: float  # the shortest straight piece of any power curve
    overload: float  # this and the rest: each policy's parameter
    violation: float
    select: float
    placement: float
    drain: float


class Screen(NamedTuple):
    """A host is overloaded if this weighted sum, in MIPS, exceeds its capacity."""

    demand_weight: float
    sample_weights: np.ndarray  # of its latest samples, oldest first


class State(NamedTuple):
    status: Status
    hosts: Any
    vms: Any
    curves_w: np.ndarray  # each kind's power curve in turn, with its last point repeated
    samples: np.ndarray  # [sample, vm] in MIPS; the last is repeated
    memory_samples: np.ndarray  # [sample, vm] in MB, or empty
    arrivals: Any  # this and the next in order of time
    departures: Any
    first_of_kind: np.ndarray  # a host of each kind
    vm_windows: np.ndarray  # see `windows.py`
    host_windows: np.ndarray
    busy: np.ndarray  # the hosts that a VM touched in the interval last metered, in order
    by_arrival: np.ndarray  # the live VMs, in the order in which they came to their hosts
    moves: Any  # the log of migrations, which the caller empties
    rules: Rules
    screen: Screen


class Work(NamedTuple):
    """The planner's lists."""

    offers: Any  # the hosts that may take a VM
    lanes: int  # `BLOCK`. A loop to a constant would not be vectorised
    block_costs: np.ndarray  # the least in each block of them, padded to a multiple of four
    drain_order: np.ndarray
    vacated: np.ndarray  # those hosts, in order
    guests: np.ndarray
    leaving: np.ndarray
    ranked: Any  # this and the next are scratch space for sorting
    unsorted: np.ndarray
    host_history: np.ndarray  # written for a policy, which reads it through the next
    shown_host_history: np.ndarray


class Display(NamedTuple):
    """What the selection policy is shown is written here, and read through the aliases."""

    draws: np.ndarray
    memory_mb: np.ndarray
    sample: np.ndarray
    history: np.ndarray
    vm: np.ndarray
    use_mb: np.ndarray
    shown_memory_mb: np.ndarray
    shown_sample: np.ndarray
    shown_history: np.ndarray
    shown_vm: np.ndarray
    shown_use_mb: np.ndarray


class Meter(NamedTuple):
    intervals: Any
    readings: Any
    under_way: Any  # moves. A VM has at most two
