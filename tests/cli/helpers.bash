# Loaded by every .bats file. Each test runs in an empty folder, with the program on its PATH.
# shellcheck disable=SC2034,SC2154 # the tests use these variables, and bats sets some
bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
DATA=$ROOT/data
SAMPLE=$DATA/sample.in
PATH=${BUILD_DIR:-$ROOT/build}:$PATH

setup() {
    mkdir "$BATS_TEST_TMPDIR/work"
    cd "$BATS_TEST_TMPDIR/work" || return
}

# exits STATUS COMMAND...: runs it, leaving $output and $stderr.
exits() {
    run "-$1" --separate-stderr "${@:2}"
}

# prints LINE...: that was the whole output.
prints() {
    diff <(printf '%s\n' "$@") <(printf '%s\n' "$output")
}

# contains TEXT PART
contains() {
    [[ $1 == *"$2"* ]] || { echo "no '$2' in: $1" && false; }
}

shows() {
    contains "$output" "$1"
}

says() {
    contains "$stderr" "$1"
}

says_nothing() {
    [ -z "$stderr" ] || { echo "said: $stderr" && false; }
}

# eventually COMMAND...: retries for up to 30 seconds.
eventually() {
    for _ in $(seq 600); do
        "$@" && return
        sleep 0.05
    done
    false
}
