# Needs Debian's slurm-wlm and munge, and so is no part of `make test`.
.PHONY: test-slurm

test-slurm: all $(BUILD)/mazegen
	PATH="$(abspath $(BUILD)):$$PATH:/usr/sbin" timeout 300 tests/scripts/slurm.sh
