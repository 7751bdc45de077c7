"""peak_memory.py MIB COMMAND...: exits as the command did, or with 99 if it took more memory."""
import resource
import subprocess
import sys

status = subprocess.run(sys.argv[2:]).returncode
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
if peak > int(sys.argv[1]):
    print(f"the peak was {peak:.0f} MiB", file=sys.stderr)
    status = 99
sys.exit(status)
