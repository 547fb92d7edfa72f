# shellcheck shell=bash
# Source this to put the tools that scripts/setup installs on the PATH.

LINKWRIGHT_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export LINKWRIGHT_ROOT
export CONDA_PREFIX="$LINKWRIGHT_ROOT/.tools/env"
export EM_BINARYEN_ROOT="$LINKWRIGHT_ROOT/.tools/binaryen"
export EM_CACHE="$LINKWRIGHT_ROOT/.tools/emcache"

case "$PATH" in
  "$CONDA_PREFIX/bin:"*) ;;
  *) export PATH="$CONDA_PREFIX/bin:$LINKWRIGHT_ROOT/node_modules/.bin:$PATH" ;;
esac

# `scripts/setup browser` notes here which browser the tests are to use.
if [[ -z "${CHROMIUM:-}" && -f "$LINKWRIGHT_ROOT/.tools/chromium-path" ]]; then
  CHROMIUM=$(<"$LINKWRIGHT_ROOT/.tools/chromium-path")
  export CHROMIUM
fi
