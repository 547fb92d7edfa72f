# shellcheck shell=bash
# How every script starts: strict, at the project's root, with the tools on the PATH.

set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/env.sh"
cd "$LINKWRIGHT_ROOT"

announce() { printf '==> %s\n' "$*" >&2; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# run_steps DEFAULTS [NAME...] calls the function step_NAME for each name given, or else for each
# of the space-separated defaults. A script's opening comment is its help.
run_steps() {
  local steps name
  read -ra steps <<<"$1"
  shift
  if (($# > 0)); then steps=("$@"); fi
  for name in "${steps[@]}"; do
    if ! declare -F "step_$name" >/dev/null; then
      sed -n '2,/^[^#]/s/^# \{0,1\}//p' "scripts/$(basename "$0")"
      if [[ "$name" == --help || "$name" == -h ]]; then exit 0; fi
      exit 2
    fi
  done
  for name in "${steps[@]}"; do "step_$name"; done
}
