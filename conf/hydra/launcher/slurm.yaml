# One Slurm job for each cell, up to 1,000 jobs. It needs `pip install ".[cluster]"`.
defaults:
  - submitit_slurm

timeout_min: 720
max_num_timeout: 10  # A job that times out is requeued this many times, and resumes each time.
cpus_per_task: 1
mem_gb: null  # 8, unless mem_per_cpu or mem_per_gpu is set
array_parallelism: 64
