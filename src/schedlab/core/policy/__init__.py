"""What a policy is, and its way into a run: loading, snapshots, fresh copies and compiling."""
