# ThreadSanitizer would sleep a second at each exit that finds a thread alive, as the one that
# waits for signals is in any run that writes a file.
export TSAN_OPTIONS ?= atexit_sleep_ms=0
