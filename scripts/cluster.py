#!/usr/bin/env python3
"""Runs `quorate batch` or `quorate bench` on Ray, and writes the outputs of a local run here.

The binary decides what is left to do and what it needs, and Ray decides where. Nodes need the
binary, but no shared disk.
"""

import argparse
import fcntl
import hashlib
import json
import logging
import os
import shutil
import site
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")

Json = dict[str, Any]
CHUNK_BYTES = 64 << 20
# Past this, two proofs side by side finish sooner than one after the other.
BATCH_CORES = 8
START_OVER = "take another folder, or discard it with --fresh"


class Refused(Exception):
    """Something that another attempt would not mend."""


class Killed(Exception):
    """The prover died of a signal, which another attempt may escape."""


def quorate(binary: str, arguments: list[str], cores: int | None = None) -> Json:
    """The command's report, with its exit code under `exit` and its `warnings`."""
    # So that a prover does not outlive a lost worker.
    prefix = ["setpriv", "--pdeathsig", "KILL"] if shutil.which("setpriv") else []
    if shutil.which(binary) is None:
        raise Refused(f"{binary} is not on this node: install it, or pass --quorate")
    environment = os.environ | ({"RAYON_NUM_THREADS": str(cores)} if cores else {})
    command = [*prefix, binary, "--json", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
    if done.returncode < 0:
        raise Killed(f"the prover was killed by signal {-done.returncode}")
    if not done.stdout.startswith("{"):
        raise Refused(done.stderr.strip())
    report: Json = json.loads(done.stdout)
    if "error" in report:
        raise Refused(report["error"])
    warnings = [line for line in done.stderr.splitlines() if line.startswith("warning:")]
    return report | {"exit": done.returncode, "warnings": warnings}


def quorate_here(options: argparse.Namespace, arguments: list[str]) -> Json:
    """The same on this machine. It reads every input, so the nodes' warnings would add nothing."""
    report = quorate(options.quorate, arguments)
    for line in dict.fromkeys(report.pop("warnings")):
        tell(line)
    return report


def write_atomically(path: Path, data: bytes) -> None:
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".quorate-{uuid.uuid4().hex}")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def node_cache(run: str) -> Path:
    return Path(tempfile.gettempdir()) / f"quorate-{run}"


@dataclass(frozen=True)
class Parcel:
    """A file in Ray's object store. A node fetches it for the first task that needs it."""

    run: str
    name: str
    chunks: list[Any]

    def unpack(self) -> Path:
        import ray

        node_cache(self.run).mkdir(mode=0o700, exist_ok=True)
        path = node_cache(self.run) / self.name
        path.parent.mkdir(exist_ok=True)
        with open(f"{path}.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not path.exists():
                with open(f"{path}.part", "wb") as file:
                    file.writelines(ray.get(chunk) for chunk in self.chunks)
                os.replace(f"{path}.part", path)
        return path


def prove(binary: str, cores: int, flags: list[str], files: list[Parcel]) -> bytes:
    """`files` are the two keys, the committee and the attestation."""
    key, _, committee, attestation = (parcel.unpack() for parcel in files)
    with tempfile.TemporaryDirectory(dir=node_cache(files[0].run)) as folder:
        out = Path(folder) / "proof.json"
        paths = ["--keys", key.parent, committee, attestation, "--out", out]
        quorate(binary, ["prove", *map(str, paths), *flags], cores)
        return out.read_bytes()


def measure(binary: str, cores: int, flags: list[str], row: Json, files: list[Parcel]) -> bytes:
    """`files` are the row's dataset: none, the one file that it is, or those of its folder."""
    request, paths = dict(row["request"]), [parcel.unpack() for parcel in files]
    if paths:
        request["dataset"] = str(paths[0] if len(paths) == 1 else paths[0].parent)
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder) / "config.json"
        config.write_text(json.dumps(request))
        quorate(binary, ["bench", str(config), "--out", folder, "--threads", str(cores), *flags])
        results = json.loads((Path(folder) / "results.json").read_text())
    if "SIGKILL" in (error := results["rows"][0]["error"] or ""):
        raise Killed(error)
    results["rows"][0].update(request=row["request"], dataset=row["dataset"])
    return json.dumps(results).encode()


def live_nodes() -> list[Json]:
    import ray

    return [node for node in ray.nodes() if node["Alive"]]  # type: ignore[no-untyped-call]


def keep_ray_local() -> tempfile.TemporaryDirectory[str]:
    """Keeps the Ray that is about to start from listening or calling beyond this machine."""
    # Despite its name, this binds to loopback on Linux too.
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    # Even with usage statistics off, Ray asks cloud metadata servers where it is, unless this file
    # in its home says so.
    home = tempfile.TemporaryDirectory(prefix="quorate-ray-")
    Path(home.name, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    os.environ.update(PYTHONUSERBASE=site.getuserbase(), HOME=home.name)
    return home


class Cluster:
    """Ray, from its start or a connection to it until the nodes' caches are removed."""

    def __init__(self, options: argparse.Namespace, most_cores: int | None) -> None:
        is_local = options.address in (None, "", "local")
        self.home = keep_ray_local() if is_local else None
        import ray

        local = {"address": "local", "include_dashboard": False}
        start: Json = local if is_local else {"address": options.address}
        ray.init(**start, logging_level=logging.WARNING)
        self.options, self.run = options, uuid.uuid4().hex
        self.parcels: dict[Path, Parcel] = {}
        self.tasks: dict[Any, Any] = {}

        wanted = {"CPU": options.cores or 1, "GPU": int(options.device == "gpu")}
        self.resources = {options.resource: 0.001} if options.resource else {}
        offers = [node["Resources"] for node in live_nodes()]
        wants = (wanted | self.resources).items()
        offers = [offer for offer in offers if all(offer.get(k, 0) >= n for k, n in wants)]
        if not offers:
            raise Refused(f"no node has {dict(wants)}")
        smallest = int(min(offer["CPU"] for offer in offers))
        self.cores: int = options.cores or min(smallest, most_cores or smallest)
        self.most_memory = int(max(offer["memory"] for offer in offers))

    def pack(self, path: Path) -> Parcel:
        """Files of one folder stay together."""
        import ray

        if path not in self.parcels:
            with path.open("rb") as file:
                chunks = [ray.put(chunk) for chunk in iter(lambda: file.read(CHUNK_BYTES), b"")]
            folder = hashlib.sha256(bytes(path.parent)).hexdigest()[:16]
            self.parcels[path] = Parcel(self.run, f"{folder}/{path.name}", chunks)
        return self.parcels[path]

    def submit(self, label: Any, memory: int, work: Callable[..., bytes], *arguments: Any) -> None:
        import ray

        # Ray would wait for ever for more than any node has. The binary says so at once instead.
        needs: Json = {
            "num_cpus": self.cores,
            "num_gpus": int(self.options.device == "gpu"),
            "memory": min(memory, self.most_memory),
            "resources": self.resources,
            "max_retries": self.options.retries,
            "retry_exceptions": [Killed],
        }
        task = ray.remote(work).options(**needs)
        binary = self.options.node_quorate or self.options.quorate
        self.tasks[task.remote(binary, self.cores, *arguments)] = label

    def finished(self) -> Iterator[tuple[Any, bytes | str]]:
        """Each task's label, with its output or why it has none."""
        import ray

        while self.tasks:
            (task,), _ = ray.wait(list(self.tasks))
            try:
                outcome = ray.get(task)
            except ray.exceptions.RayError as error:
                outcome = str(getattr(error, "cause", error))
            yield self.tasks.pop(task), outcome

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        import ray

        for task in self.tasks:
            ray.cancel(task, force=True)
        clear: Any = ray.remote(lambda run: shutil.rmtree(node_cache(run), ignore_errors=True))
        nodes = [f"node:{node['NodeManagerAddress']}" for node in live_nodes()]
        tasks = [clear.options(num_cpus=0, resources={n: 0.001}).remote(self.run) for n in nodes]
        ray.wait(tasks, num_returns=len(tasks), timeout=60)
        ray.shutdown()


def tell(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def batch(options: argparse.Namespace) -> Json:
    flags = ["--compressible"] * options.compressible
    flags += ["--insecure-smskr"] * options.insecure_smskr
    check = ["batch", "--dry-run", "--keys", str(options.keys), *flags, "--", str(options.jobs)]
    plan = quorate_here(options, check)
    pending = [job for job in plan["jobs"] if job["status"] == "pending"]
    for job in plan["jobs"]:
        if job["status"] != "pending":
            tell(f"line {job['line']}: {job.get('error', job['status'])}")

    if pending:
        with Cluster(options, BATCH_CORES) as cluster:
            flags += ["--device", options.device]
            keys = [options.keys / "proving.key", options.keys / "verifying-key.json"]
            for job in pending:
                paths = [*keys, Path(job["committee"]), Path(job["attestation"])]
                files = [cluster.pack(path) for path in paths]
                cluster.submit(job, plan["memory_bytes"], prove, flags, files)
            for job, outcome in cluster.finished():
                try:
                    if isinstance(outcome, str):
                        raise Refused(outcome)
                    write_atomically(Path(job["out"]), outcome)
                    job["status"] = "proved"
                except (Refused, OSError) as error:
                    job.update(status="failed", error=str(error))
                    plan["exit"] = 2
                tell(f"line {job['line']}: {job.get('error', 'proved')}")

    statuses = [job["status"] for job in plan["jobs"]]
    counts = {status: statuses.count(status) for status in ("proved", "skipped", "failed")}
    return {**counts, "jobs": plan["jobs"], "exit": plan["exit"]}


def is_measured(part: Path, row: Json, conditions: Json) -> bool:
    if not part.exists():
        return False
    results = json.loads(part.read_text())
    (earlier,) = results["rows"]
    if earlier["error"] is not None:
        return False
    if earlier["request"] != row["request"] or results | conditions != results:
        other = "another config, --cores, --device or --repeat"
        raise Refused(f"{part} is of {other}: {START_OVER}")
    return True


def bench(options: argparse.Namespace) -> Json:
    command = ["bench", str(options.config.absolute())]
    command += ["--circuit", options.circuit] if options.circuit else []
    flags = ["--repeat", str(options.repeat), "--device", options.device]
    flags += ["--max-seconds", str(options.max_seconds)] if options.max_seconds else []
    with tempfile.TemporaryDirectory() as folder:
        rows = quorate_here(options, [*command, "--out", folder, "--dry-run"])["rows"]

    # Each row's own results, which a rerun resumes from.
    parts = [options.out.absolute() / "rows" / f"{index}.json" for index in range(len(rows))]
    lost = 0
    if options.fresh:
        for old in [options.out / "results.json", *options.out.glob("rows/*.json")]:
            old.unlink(missing_ok=True)
    if (options.out / "results.json").exists() and not (options.out / "rows").exists():
        raise Refused(f"{options.out} has a local sweep's results: {START_OVER}")
    with Cluster(options, None) as cluster:
        conditions = {"repeat": options.repeat, "device": options.device, "threads": cluster.cores}
        for row, part in zip(rows, parts, strict=True):
            if is_measured(part, row, conditions):
                continue
            part.unlink(missing_ok=True)
            paths = [Path(dataset)] if (dataset := row["request"]["dataset"]) else []
            if paths and paths[0].is_dir():
                paths = [paths[0] / "committee.json", paths[0] / "attestation.json"]
            files = [cluster.pack(path) for path in paths if path.exists()]
            cluster.submit(part, row["estimated_memory_bytes"] or 0, measure, flags, row, files)
        for part, outcome in cluster.finished():
            if isinstance(outcome, bytes):
                write_atomically(part, outcome)
            else:
                lost += 1
            tell(f"row {int(part.stem) + 1}: {outcome if isinstance(outcome, str) else 'ran'}")

    found = [str(part) for part in parts if part.exists()]
    if not found:
        raise Refused("no row could be run")
    command += ["--out", str(options.out.absolute())]
    try:
        report = quorate_here(options, [*command, "--merge", *found])
    except Refused as error:
        raise Refused(f"{error}. A rerun measures each row whose file you delete") from None
    return report | {"lost": lost, "exit": 2 if lost else report["exit"]}


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def program(text: str) -> str:
    """A bare name is left for each node to find on its PATH."""
    return os.path.abspath(text) if os.sep in text else text


def parse() -> argparse.Namespace:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--address", help="a Ray cluster's address [default: start a local one]")
    common.add_argument(
        "--quorate", type=program, default="quorate", help="the binary, here and on every node"
    )
    common.add_argument(
        "--node-quorate", type=program, help="another binary for the nodes, such as the GPU's"
    )
    common.add_argument("--cores", type=positive, help="for each job [default: a node's, or 8]")
    common.add_argument("--device", choices=["cpu", "gpu"], default="cpu")
    common.add_argument("--resource", help="use only nodes with this custom Ray resource")
    common.add_argument("--retries", type=positive, default=3, help="after a lost worker")
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("batch", parents=[common], help="as quorate batch")
    command.add_argument("jobs", type=Path)
    command.add_argument("--keys", type=Path, required=True)
    command.add_argument("--compressible", action="store_true")
    command.add_argument("--insecure-smskr", action="store_true")
    command.set_defaults(run=batch)

    command = commands.add_parser("bench", parents=[common], help="as quorate bench")
    command.add_argument("config", type=Path)
    command.add_argument("--out", type=Path, required=True)
    command.add_argument("--circuit")
    command.add_argument("--repeat", type=positive, default=1)
    command.add_argument("--max-seconds", type=positive)
    command.add_argument("--fresh", action="store_true")
    command.set_defaults(run=bench)
    return parser.parse_args()


def main() -> int:
    options = parse()
    # Standard output is the report's alone, and Ray prints there.
    out, sys.stdout = sys.stdout, sys.stderr
    try:
        report: Json = options.run(options)
    except (Refused, Killed, OSError, ImportError) as error:
        tell(f"error: {error}")
        report = {"error": str(error), "exit": 2}
    code: int = report.pop("exit")
    print(json.dumps(report), file=out)
    return code


if __name__ == "__main__":
    sys.exit(main())
