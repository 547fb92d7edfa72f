# shellcheck shell=bash
# Source this to put the tools that scripts/setup installs on the PATH.

LINKWRIGHT_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export LINKWRIGHT_ROOT
# Several checkouts can share their tools through a link.
linkwright_tools=$(cd "$LINKWRIGHT_ROOT/.tools" 2>/dev/null && pwd -P || echo "$LINKWRIGHT_ROOT/.tools")
export CONDA_PREFIX="$linkwright_tools/env"
export EM_BINARYEN_ROOT="$linkwright_tools/binaryen"
export EM_CACHE="$linkwright_tools/emcache"

case "$PATH" in
  "$CONDA_PREFIX/bin:"*) ;;
  *) export PATH="$CONDA_PREFIX/bin:$LINKWRIGHT_ROOT/node_modules/.bin:$PATH" ;;
esac

# `scripts/setup` notes here which browsers the tests are to use.
if [[ -z "${CHROMIUM:-}" && -f "$LINKWRIGHT_ROOT/.tools/chromium-path" ]]; then
  CHROMIUM=$(<"$LINKWRIGHT_ROOT/.tools/chromium-path")
  export CHROMIUM
fi
if [[ -z "${FIREFOX:-}" && -f "$LINKWRIGHT_ROOT/.tools/firefox-path" ]]; then
  FIREFOX=$(<"$LINKWRIGHT_ROOT/.tools/firefox-path")
  export FIREFOX
fi
