# One Slurm job for each cell. It needs `pip install ".[cluster]"`.
defaults:
  - submitit_slurm

timeout_min: 720
cpus_per_task: 1
mem_gb: 8
array_parallelism: 64
