# shellcheck shell=bash
# What test-consumer and test-prebuilt share: checks of a command's output, and restgen as a git URL in $work/restgen.
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(cd "$(mktemp -d)" && pwd -P)
trap 'rm -rf "$work"' EXIT
log=$work/log
passed=0

fail() {
    cat "$log" >&2
    echo "error: $step: $*" >&2
    exit 1
}
check() {
    step=$1
    passed=$((passed + 1))
    echo "[$SECONDS s] $step"
}
succeeds() { "$@" >"$log" 2>&1 || fail "'$*' failed"; }
fails() { if "$@" >"$log" 2>&1; then fail "'$*' succeeded"; fi; }
says() { grep -Eq -- "$1" "$log" || fail "the output lacks '$1'"; }
never_says() { if grep -Eq -- "$1" "$log"; then fail "the output has '$1'"; fi; }

# A tagged repository of the working tree, so that changes need no commit to be tested.
mkdir "$work/restgen"
tar -C "$checkout" --exclude .build --exclude .git -cf - . | tar -C "$work/restgen" -xf -
git -C "$work/restgen" init --quiet
git -C "$work/restgen" add --all
git -C "$work/restgen" -c user.name=test -c user.email=test@example.com -c commit.gpgSign=false \
    commit --quiet --message Snapshot
git -C "$work/restgen" -c tag.gpgSign=false tag 1.0.0
