"""All that touches numba's internals. It is why `pyproject.toml` bounds numba's version.

Should a new numba break a module here, this is the plain way out.

- `linking` and `by_reference`: in `core/kernels.py`, let `subroutine` and `inline` return
  `numba.njit(function, **LOOP)`, and drop `loop`'s `pipeline_class`. A first run then takes up to
  twice as long.
- `interrupts`: let `check_interrupt` be an empty `njit` function. Ctrl-C then waits for the kernel.
- `intrinsics`: `running_min` is `min`, with which placing VMs is slower.
- `dispatchers`: let `remember_address` do nothing. Each step of a simulation is then slower.
- `generators`: seed them by calling `random.seed` and `np.random.seed` in an `njit` function.
  Compiled policies that draw can then not be checked, and must be left to Python.
"""
