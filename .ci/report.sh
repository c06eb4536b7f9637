# shellcheck shell=bash
# Sourced by the scripts that run many checks. What the machine cannot check is named at the end, with the reason.

skipped=()

step() {
    echo "== $* (at $SECONDS s)"
    "$@"
}

skip() {
    skipped+=("$1: $2")
    echo "== SKIPPED $1: $2"
}

report_skipped() {
    echo "== ${#skipped[@]} checks were SKIPPED"
    ((${#skipped[@]} == 0)) || printf '==   %s\n' "${skipped[@]}"
}
trap report_skipped EXIT
