"""cluster.py on a real local Ray. `scripts/test` runs this."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

import cluster as script

HERE = Path(__file__).parent
TARGET = HERE.parent / os.environ.get("CARGO_TARGET_DIR", "target")
BINARY = os.environ.get("QUORATE", str(TARGET / "release/quorate"))
SUITE = "--suite bn254-eigenlayer"

# Stands in for the binary. Its second proof kills the Ray worker that started it, and its fourth itself.
SABOTEUR = """#!/bin/sh
if [ "$2" = prove ]; then
  echo "$PPID $(stat -c %n:%i:%.9Y "$4/proving.key")" >> "{log}"
  if [ "$(wc -l < "{log}")" -eq 2 ]; then kill -KILL "$PPID"; exit 1; fi
  if [ "$(wc -l < "{log}")" -eq 4 ]; then kill -KILL $$; fi
fi
exec "{binary}" "$@"
"""


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(program, line, *more):
    done = subprocess.run(
        [*program, *line.split(), *more], capture_output=True, text=True, timeout=600, check=False
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done.returncode, json.loads(done.stdout), done.stderr


def quorate(line):
    code, report, said = run([BINARY, "--json"], line)
    assert code == 0, said
    return report


def cluster(line, binary=BINARY):
    return run([sys.executable, HERE / "cluster.py"], line, "--quorate", binary)


def test_a_batch_outlives_a_killed_worker_and_a_killed_prover(tmp_path):
    quorate(f"setup {SUITE} --pairing verifier --capacity 8 --insecure-srs --keys keys")
    for seed in range(4):
        quorate(f"gen {SUITE} --members 6 --signers 5 --seed {seed} --out {seed}")
    jobs = [
        {
            "committee": f"{i}/committee.json",
            "attestation": f"{i}/attestation.json",
            "out": f"out/{i}",
        }
        for i in range(5)
    ]
    Path("jobs").write_text("".join(json.dumps(job) + "\n" for job in jobs))
    saboteur, log = tmp_path / "saboteur", tmp_path / "log"
    saboteur.write_text(SABOTEUR.format(log=log, binary=BINARY))
    saboteur.chmod(0o755)

    code, report, said = cluster("batch --keys keys jobs --node-quorate ./saboteur")
    assert (code, report["proved"], report["failed"]) == (2, 4, 1), said
    assert "line 5: 4/committee.json" in said
    assert said.count("warning: INSECURE setup") == 1
    attempts = [line.split() for line in log.read_text().splitlines()]
    assert len(attempts) == 6
    assert attempts[1][0] not in [worker for worker, _ in attempts[2:]]
    (copy_of_the_key,) = {key for _, key in attempts}
    assert not Path(copy_of_the_key.split(":")[0]).exists()

    local = run([BINARY, "--json"], "batch --keys keys jobs")
    assert (local[0], local[1]["skipped"], local[1]["proved"]) == (2, 4, 0)
    assert cluster("batch --keys keys jobs")[1]["jobs"] == local[1]["jobs"]


def test_a_sweep_gives_the_files_of_a_local_one():
    quorate("gen --members 4 --signers 2 --out data")
    config = [
        {"circuit": "merkle", "degree": 15, "signers": [1, 9], "members": 4},
        {"circuit": "merkle", "degree": 15, "dataset": "data"},
    ]
    Path("config.json").write_text(json.dumps(config))
    quorate("bench config.json --out local")
    code, report, said = cluster("bench config.json --out ray")
    assert (code, report["measured"], report["failed"]) == (0, 2, 1), said

    def table(folder):
        rows = csv.DictReader(Path(folder, "results.csv").read_text().splitlines())
        return [
            {k: v for k, v in row.items() if not k.endswith(("seconds", "memory_bytes"))}
            for row in rows
        ]

    assert table("ray") == table("local")
    assert set(os.listdir("ray")) == {*os.listdir("local"), "rows"}

    again = cluster("bench config.json --out ray")[1]
    assert again["rows"][0] == report["rows"][0]
    assert "--fresh" in cluster("bench config.json --out ray --repeat 2")[1]["error"]
    assert "--fresh" in cluster("bench config.json --out local")[1]["error"]


def test_impossible_demands_are_refused_at_once():
    Path("config.json").write_text('{"circuit": "merkle", "degree": 15, "members": 1}')
    for demand in ["--cores 100000", "--resource absent"]:
        code, report, _ = cluster(f"bench config.json --out ray {demand}")
        assert code == 2 and "no node has" in report["error"]
    code, report, _ = cluster("bench config.json --out ray", "absent")
    assert code == 2 and "--quorate" in report["error"]


@pytest.mark.parametrize("address", [None, "", "local"])
def test_each_way_to_a_local_ray_keeps_it_on_this_machine(address, monkeypatch):
    def stop():
        raise InterruptedError

    def never(**_):
        raise AssertionError("Ray was started unguarded")

    monkeypatch.setattr(script, "keep_ray_local", stop)
    monkeypatch.setitem(sys.modules, "ray", SimpleNamespace(init=never))
    with pytest.raises(InterruptedError):
        script.Cluster(SimpleNamespace(address=address), None)


def test_a_job_asks_for_its_cores_memory_and_gpu(monkeypatch):
    ray = MagicMock()
    offers = [{"CPU": 2, "memory": 900}, {"CPU": 16, "GPU": 1, "memory": 500}]
    ray.nodes.return_value = [{"Alive": True, "Resources": offer} for offer in offers]
    monkeypatch.setitem(sys.modules, "ray", ray)
    line = "cluster.py batch jobs --keys keys --address mock --device gpu"
    monkeypatch.setattr(sys, "argv", line.split())
    nodes = script.Cluster(script.parse(), script.BATCH_CORES)
    for memory, asked in [(300, 300), (700, 500)]:
        nodes.submit("job", memory, script.prove)
        needs = ray.remote().options.call_args.kwargs
        assert [needs[name] for name in ("num_cpus", "num_gpus", "memory")] == [8, 1, asked]
