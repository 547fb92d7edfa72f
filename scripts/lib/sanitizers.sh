# shellcheck shell=bash
# How programs of the sanitizers' build are run.

export UBSAN_OPTIONS=print_stacktrace=1

# LeakSanitizer stops a program's threads with ptrace, and fails wherever that is denied.
# check_leaks_if_possible PROGRAM [ARGUMENT...] finds out with a run that does nothing.
check_leaks_if_possible() {
  local said
  if said=$(ASAN_OPTIONS=detect_leaks=1 "$@" 2>&1) || [[ "$said" == *"detected memory leaks"* ]]; then
    return
  fi
  announce "LeakSanitizer cannot run on this machine, so leaks are not looked for"
  export ASAN_OPTIONS="${ASAN_OPTIONS:+$ASAN_OPTIONS:}detect_leaks=0"
}
