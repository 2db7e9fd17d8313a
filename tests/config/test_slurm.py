"""Sweeps on a mock of Slurm's programs, and under submitit's local launcher."""

import os
import pickle
import sys
from collections import Counter
from pathlib import Path

import pytest

import harness
from harness.cli.console import main
from harness.run import launcher
from tests.support import ROOT, command, write

pytest.importorskip("submitit")

# It keeps the script, and runs each task of the array at once, again whenever it is requeued.
SBATCH = """\
import os, re, subprocess, sys
from pathlib import Path
script = Path(sys.argv[1]).read_text()
Path("submitted.sh").write_text(script)
if os.environ.get("REFUSE"):
    sys.exit("sbatch: the queue is closed")
folder = Path(re.search(r"_submit '?(.*?)/%j", script)[1])
if os.fork():
    sys.exit(print("Submitted batch job 7"))
os.setsid()
for stream in 1, 2:
    os.dup2(os.open("slurm.log", os.O_WRONLY | os.O_CREAT | os.O_APPEND), stream)
for task in range(int(re.search(r"--array=0-(\\d+)", script)[1]) + 1):
    ids = {"JOB_ID": 8 + task, "ARRAY_JOB_ID": 7, "ARRAY_TASK_ID": task}
    environment = os.environ | {f"SLURM_{key}": str(value) for key, value in ids.items()}
    Path("requeued").touch()
    while Path("requeued").exists():
        Path("requeued").unlink()
        subprocess.run(["bash", "submitted.sh"], env=environment)
"""
SRUN = "import os, sys\nwords = sys.argv[sys.argv.index('-u') - 1 :]\nos.execv(words[0], words)\n"
SCONTROL = "import sys\nassert sys.argv[1] == 'requeue'\nopen('requeued', 'w')\n"

# In its third search, it sends the warning that precedes a timeout, and waits to be stopped.
INTERRUPTED = """\
import os, signal, time
from pathlib import Path

class Line:
    def __init__(self, length): self.initial, self.length = 0, length
    def actions(self, state):
        if state == 0:
            with open("searched", "a") as log: print(self.length, file=log)
        if self.length == 3 and not Path("warned").exists():
            Path("warned").touch()
            os.kill(os.getpid(), signal.SIGUSR2)
            time.sleep(100)
        return [1] if state < self.length else []
    def result(self, state, action): return state + 1
    def is_goal(self, state): return state == self.length

def lines(): return [Line(length) for length in (1, 2, 3, 4)]
"""


@pytest.fixture
def slurm():
    programs = {"sbatch": SBATCH, "srun": SRUN, "scontrol": SCONTROL, "sacct": "", "scancel": ""}
    for name, code in programs.items():
        write(f"bin/{name}", f"#!{sys.executable}\n{code}").chmod(0o755)
    return {"PATH": f"{Path('bin').resolve()}{os.pathsep}{os.environ['PATH']}"}


def flags_submitted(slurm, *arguments):
    cell = "instances=romania", "hydra/launcher=slurm"
    done = command("-m", *cell, *arguments, env=slurm | {"REFUSE": "1"})
    assert done.returncode == 2 and "queue is closed" in done.stderr
    lines = Path("submitted.sh").read_text().splitlines()
    return dict(line[10:].split("=", 1) for line in lines if line.startswith("#SBATCH"))


@pytest.mark.thorough
def test_a_large_sweep_fits_one_array_of_named_jobs(slurm):
    flags = flags_submitted(slurm, "depth_bound=range(1002)")
    assert (flags["array"], flags["job-name"], flags["mem"]) == (
        "0-999%64",
        "search-harness",
        "8GB",
    )
    (cells,) = Path("results/jobs").glob("*/cells.pickle")
    assert len(pickle.loads(cells.read_bytes())) == 1002


def test_jobs_share_out_the_cells_that_outnumber_them(slurm, monkeypatch, capsys):
    monkeypatch.setenv("PATH", slurm["PATH"])
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setattr(launcher, "MOST_JOBS", 2)
    sweep = "-m", "instances=romania", "depth_bound=2,3,4,0,5", "format=judge"
    with pytest.raises(SystemExit):
        main([*sweep, "hydra/launcher=slurm"])
    assert capsys.readouterr().out.split() == ["cutoff", "3", "4", "cutoff", "4"]
    assert "--array=0-1%" in Path("submitted.sh").read_text()


def test_there_is_one_request_for_memory(slurm):
    flags = flags_submitted(slurm, "hydra.launcher.mem_per_cpu=2G", "hydra.job.name=mine")
    assert [key for key in flags if key.startswith("mem")] == ["mem-per-cpu"]
    assert flags["job-name"] == "mine"
    both = "hydra.launcher.mem_per_cpu=2G", "hydra.launcher.mem_gb=4"
    refused = command("instances=romania", "hydra/launcher=slurm", *both, env=slurm)
    assert "one request for memory" in refused.stderr


@pytest.mark.parametrize(
    "choice", ["slurm", "slurm hydra.launcher.timeout_min=1", "submitit_local"]
)
def test_a_job_that_is_preempted_or_times_out_resumes(choice, slurm):
    write("lines.py", INTERRUPTED)
    cell = "algo=bfs", "instances=python", "instances.problem=lines.py:lines", "check=path"
    sweep = "-m", "shards=2", "shard=0,1", "format=judge", "results_dir=my results"
    done = command(*cell, *sweep, *f"hydra/launcher={choice}".split(), env=slurm)
    assert (done.returncode, done.stdout.split()) == (0, ["1", "3", "2", "4"]), done.stderr
    searched = Counter(Path("searched").read_text().split())
    assert searched["1"] == searched["2"] == searched["4"] == searched["3"] - 1
    assert harness.load_results("my results")["status"].tolist() == ["solved"] * 4
