"""terminal.py TYPED COMMAND...: runs a command on a terminal, and prints what appears there."""
import os
import pty
import sys

child, terminal = pty.fork()
if child == 0:
    os.execvp(sys.argv[2], sys.argv[2:])
os.write(terminal, sys.argv[1].encode())
try:
    while shown := os.read(terminal, 4096):
        sys.stdout.buffer.write(shown)
except OSError:  # how Linux reports that the command has ended
    pass
os.waitpid(child, 0)
