"""Compressed input, the cost of --resume and of a shard, and memory on hostile input."""
import subprocess
from pathlib import Path

from harness import Bench, race, row, table, watch

CASES = {"contest": 10_000_000, "board": 500_000}
SHARDS = 8


def packed(path: Path, program: str) -> Path:
    result = path.with_suffix(f".{program}")
    with result.open("wb") as out:
        subprocess.run([program, "-c", path], stdout=out, check=True)
    return result


def speed(bench: Bench) -> None:
    table("Cases", "zstd input against the slower of `zstd -dc` and plain", "`--resume` against a plain `-o`",
          f"Shard 1/{SHARDS} against the whole", f"Shard {SHARDS}/{SHARDS}", f"Shard {SHARDS}/{SHARDS} of zstd input")
    for profile, count in CASES.items():
        path = bench.generated(profile, count)
        archive = packed(path, "zstd")
        solve = [bench.tempter, "-j", "2"]
        plain, unpacking, both, first, last, last_packed = race(
            [*solve, path], ["zstd", "-dc", archive], [*solve, archive], [*solve, path, "--shard", f"1/{SHARDS}"],
            *([*solve, source, "--shard", f"{SHARDS}/{SHARDS}"] for source in (path, archive)))
        saving = [*solve, path, "-o", bench.scratch / "answers"]
        once, resumable = race(saving, [*saving, "--resume"], runs=9)
        row(f"`{profile}`", f"{both / max(plain, unpacking):.2f}x", f"{resumable / once - 1:+.1%}",
            f"{first / plain:.0%}", f"{last / plain:.0%}", f"{last_packed / both:.0%}")


def hostile(bench: Bench, before: bytes, filler: bytes, after: bytes) -> Path:
    """A gigabyte of FILLER, in the widest zstd window that is accepted."""
    path = bench.scratch / "hostile.zst"
    with subprocess.Popen(["zstd", "-1qf", "--zstd=wlog=24", "-o", path], stdin=subprocess.PIPE) as packer:
        assert packer.stdin
        packer.stdin.writelines([before, *[filler * 1_000_000] * 1000, after])
    return path


def memory(bench: Bench) -> None:
    table("Input, 1 GB as zstd", "Peak memory", "Time")
    for title, before, filler, after, status in (
            ("Blanks, then a case", b"", b" ", b"1 2 1\nSD\n0 0 0\n", 0),
            ("A row without end", b"4 4 5\n", b".", b"", 2),
            ("A JSON line without end", b'{"grid": "', b".", b"", 2),
            ("A header past the limits, and its cells", b"65536 65536 1\n", b".", b"", 2)):
        usage = watch([bench.tempter, "-j", 2, hostile(bench, before, filler, after)], exits=(status,))
        row(title, f"{usage.peak_mib:.0f} MiB", f"{usage.seconds:.1f} s")


def measure(bench: Bench) -> None:
    speed(bench)
    print()
    memory(bench)
