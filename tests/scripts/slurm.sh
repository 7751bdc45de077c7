#!/bin/bash
# Runs config/slurm-shards.sh on a private one-node cluster, on loopback and in a scratch folder.
# One task is killed and run again, and the joined result must equal a single run's.
set -euo pipefail

script=$(cd "$(dirname "$0")/../.." && pwd)/config/slurm-shards.sh
daemons=()

fail() {
    echo "slurm: $*" >&2
    exit 1
}

# eventually COMMAND...: retries for up to 90 seconds.
eventually() {
    for _ in $(seq 900); do
        "$@" && return
        sleep 0.1
    done
    tail -n 20 ./*.log >&2
    fail "gave up waiting for: $*"
}

stop_cluster() {
    [[ ! -e started ]] || scancel --name tempter || true
    for ((i = ${#daemons[@]} - 1; i >= 0; i--)); do
        kill "${daemons[i]}" || true
        wait "${daemons[i]}" || true
    done
    rm -rf "$scratch"
}

free_ports() {
    python3 -c '
import socket
held = [socket.create_server(("127.0.0.1", 0)) for _ in range(2)]
print(*(server.getsockname()[1] for server in held))'
}

write_configuration() {
    local controller_port node_port
    read -r controller_port node_port < <(free_ports)
    cat <<END
ClusterName=private
SlurmctldHost=$(hostname -s)($address)
SlurmctldPort=$controller_port
SlurmdPort=$node_port
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$scratch/munge.socket
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=node NodeHostname=$(hostname -s) NodeAddr=$address CPUs=2
PartitionName=all Nodes=node Default=YES State=UP
END
}

start_daemon() {
    "$@" >"$1.log" 2>&1 &
    daemons+=($!)
}

node_is_idle() {
    [[ $(sinfo --noheader --format %T 2>/dev/null) == idle ]]
}

start_cluster() {
    mkdir state spool
    (umask 077 && head -c 128 /dev/urandom >munge.key)
    start_daemon munged --foreground --socket "$scratch/munge.socket" --key-file "$scratch/munge.key" \
        --pid-file "$scratch/munged.pid" --seed-file "$scratch/munge.seed"
    eventually test -S munge.socket
    export SLURM_CONF=$scratch/slurm.conf
    write_configuration >"$SLURM_CONF"
    start_daemon slurmctld -D
    start_daemon slurmd -D -N node
    eventually node_is_idle
    touch started
}

submit() {
    sbatch --parsable --array "$1" --output "task-%a.log" "$script" 3 answers.csv \
        big.in --format csv --explain --threads 1 --stats
}

queue_is_empty() {
    local queue
    queue=$(squeue --noheader) && [[ ! $queue ]]
}

second_task_has_a_checkpoint() {
    [[ $(find . -name '.2-answers.csv.checkpoint' -size +0 2>/dev/null) ]]
}

for program in munged slurmctld slurmd sbatch; do
    command -v "$program" >/dev/null || fail "$program is missing: install slurm-wlm and munge"
done
# The daemons listen on whichever address the host's name has.
address=$(getent ahostsv4 "$(hostname)" | awk 'NR == 1 { print $1 }')
[[ $address == 127.* ]] || fail "$(hostname) is $address, and so the cluster would not stay on loopback"
scratch=$(mktemp -d)
trap stop_cluster EXIT
chmod 755 "$scratch" # munged wants its socket within everyone's reach
cd "$scratch"

mazegen board 3000000 1 >big.in
tempter big.in --format csv --explain -o expected.csv
start_cluster

job=$(submit 1-3)
eventually second_task_has_a_checkpoint
scancel --signal KILL "${job}_2"
eventually queue_is_empty
[[ ! -e answers.csv ]] || fail "there is a final file, though a task was killed"

submit 2 >/dev/null
eventually queue_is_empty
cmp answers.csv expected.csv
grep -q '^resumed' task-2.log || fail "the second run of the task did not resume"
echo "slurm: a task was killed and resumed, and the joined result equals a single run's"
