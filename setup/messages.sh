# shellcheck shell=bash
# Set-up speaks on standard error only: standard output belongs to the program's data.

say() { printf 'study: %s\n' "$*" >&2; }

# die EXIT_CODE MESSAGE
die() {
  say "${*:2}"
  exit "$1"
}

# wait_for_lock FILE WHAT: holds the lock on the descriptor $lock, which the kernel frees however we
# end. Bash picks a free one, since a launcher may have given a rank any other.
wait_for_lock() {
  exec {lock}>>"$1" || die 1 "cannot write to $(dirname "$1")"
  local status=0
  flock --nonblock --conflict-exit-code 75 "$lock" 2>/dev/null || status=$?
  # Any other failure means a file system without locks, which should not stop a lone user.
  if ((status == 75)); then
    say "waiting for another start to finish $2"
    flock "$lock"
  fi
}

release_lock() { exec {lock}>&-; }

# Memory, not cores, limits a parallel nvcc build on a shared login node.
build_jobs() {
  local cores gigabytes
  cores=$(env -u OMP_NUM_THREADS nproc)
  gigabytes=$(awk '/MemAvailable/ { print int($2 / 1048576) }' /proc/meminfo)
  ((gigabytes > 0)) || gigabytes=1
  echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((cores < gigabytes ? cores : gigabytes))}"
}
