"""What the engine for a cluster keeps beside `State`. A pool of cores is one large node."""

from typing import NamedTuple

import numpy as np

from schedlab.core.records import Int32, Struct
from schedlab.core.units import DAY_S

NONE = -1
UNNEEDED = -(2**60)  # as a job's need of a resource, this fits even where that resource is down
LONGEST_HOLD_S = 31 * DAY_S  # of an empty machine


class Node(Struct):
    free_cores: int  # now: neither held by a job nor down
    free_gpus: int
    free_memory_mb: int
    first_change: Int32  # its expected changes are a slice of `Site.changes`, in order of time
    stop_change: Int32
    room: Int32  # how long that slice may grow before it has to move
    takings: Int32  # how many of them take resources away
    partition: int
    cores: int
    gpus: int
    memory_mb: int
    idle_w: float
    busy_w: float


class Change(Struct):
    """All that is expected to change at one time in what a node has free."""

    time_s: float
    cores: int
    gpus: int
    memory_mb: int


class Reservation(Struct):
    job: int
    from_s: float
    until_s: float


class Partition(Struct):
    first_node: int
    stop_node: int
    free_cores: int  # of all its nodes
    free_gpus: int
    free_memory_mb: int
    has_room: int  # whether what is free now would hold one of its waiting jobs
    fragmented: int  # whether it would hold another in sum, but not node by node
    blocked: int  # jobs that this pass could not start


class Demand(Struct):
    """What a job asks for. Jobs that ask for the same share one record."""

    partition: int
    nodes: int
    cores: int  # in all
    gpus: int
    memory_mb: int
    node_cores: int  # that each node must have free, or UNNEEDED
    node_gpus: int
    node_memory_mb: int
    waiting: int  # jobs
    position: int  # in `Site.wanted`
    no_room_at: int  # the count of releases at which too few nodes had that much free
    failed_in: int  # the pass in which such a job could not start,
    failed_s: float  # and its length


class Ticket(Struct):
    """What the cluster's rules know of a job."""

    base: float  # the terms of its priority that never change
    tier: float  # its partition's, scaled to outrank any priority
    first_share: int  # in `Site.shares`
    due_s: float  # when its nodes are expected back
    demand: Int32
    user: Int32
    components: Int32  # 1, but a heterogeneous job's first has their number and the others 0


class Outage(Struct):
    known_s: float  # from when the scheduler plans for it
    start_s: float
    end_s: float
    first_node: int
    stop_node: int
    cores: int  # the most that it takes of each node
    gpus: int


class Usage(Struct):
    use: float  # core-seconds, decayed, at `since_s`
    since_s: float
    share: float  # of all users' shares
    cores: int  # held now
    level: float  # see `priority._level`
    position: int  # in `Site.active`
    factor: float  # for fair share,
    factor_in: int  # as of this ranking


class Scheduler(Struct):
    reservations: int  # that a partition may hold: none, one for EASY, or any number
    coupled: int  # whether any job has components, which may be in several partitions
    ranked: int  # whether there is a priority
    age: float  # weights
    fair_share: float
    fair_tree: int
    max_age_s: float
    memory_s: float  # in which past use decays to 1/e
    active: int  # this and the next three count the entries of `Site`'s arrays of those names
    wanted: int
    reserved: int
    changes: int
    known_outages: int  # these three count what has passed
    past_edges: int
    past_repairs: int
    releases: int  # these three only ever rise, and tell whether a note is still true
    passes: int
    rankings: int
    holding: int  # whether a job that might start is being held
    stalled_s: float  # since when that has been so on an empty machine
    metered_s: float  # until when the next four have been added up
    waited_s: float
    slowdown: float  # bounded, of the jobs that have ended
    fragmented_core_s: float
    fragmented_gpu_s: float
    fragmented_cores: int  # now
    fragmented_gpus: int


class Orders(Struct):
    """How a stepped run and its caller talk."""

    choices_only: int  # whether to stop only if several jobs wait and something is free
    most_shown: int
    shown: int  # entries of `Site.line`
    asking: int  # whether the run has stopped for the caller
    told: int  # entries of `Site.told`, or NONE to leave the instant to the scheduler
    first: int  # the job that is to be first in line, or NONE
    refused: int  # a job that was told to start and does not fit, or NONE


class InLine(Struct):
    job: Int32
    fits: Int32


class Site(NamedTuple):
    scheduler: Scheduler
    orders: Orders
    nodes: np.ndarray
    partitions: np.ndarray
    demands: np.ndarray
    tickets: np.ndarray
    shares: np.ndarray  # the nodes of each job
    changes: np.ndarray
    reserved: np.ndarray  # in this pass
    wanted: np.ndarray  # the demands of the waiting jobs
    costs: np.ndarray  # a heap of nodes
    outages: np.ndarray  # in the order in which they become known
    edges_s: np.ndarray  # their starts and ends, sorted, and then infinity
    repairs_s: np.ndarray  # likewise of their ends
    users: np.ndarray  # and after them, one for the use of all
    active: np.ndarray  # the users who have a running job
    levels: np.ndarray  # of the other users, sorted, and then of the active ones
    line: np.ndarray
    told: np.ndarray
