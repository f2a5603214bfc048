# shellcheck shell=bash
# Configures and builds for the launcher, which sets: root, build, backend, flavour, arch,
# kokkos_version and cached_kokkos_only.
# Each stage leaves its stamp last, so an interrupted one is simply redone.
# shellcheck disable=SC2154

cache=${STUDY_CACHE:-$root/.deps}
if [[ $cache != /* ]]; then cache=$PWD/$cache; fi

# How this start points at a Kokkos: a pinned version, Kokkos_ROOT, or what modules and Spack set.
named_kokkos() {
  local entries entry
  if [[ -n $kokkos_version ]]; then echo "pinned $kokkos_version" && return; fi
  printf '%s' "${Kokkos_ROOT:-}${Kokkos_DIR:-}"
  IFS=: read -ra entries <<<"${CMAKE_PREFIX_PATH:-}"
  for entry in "${entries[@]}"; do
    if [[ ${entry,,} == *kokkos* ]]; then printf ':%s' "$entry"; fi
  done
}

# A job script that names no Kokkos keeps the one that the login node built with.
is_configured() {
  [[ -f $build/configured ]] || return 1
  local before now
  before=$(<"$build/configured")
  now=$(named_kokkos)
  [[ $before == "$root|$flavour|$now" || (-z $now && $before == "$root|$flavour|"*) ]]
}

# compiler_version NAME: of a compiler that the environment offers. The system's own does not count,
# since a job that loads no module has it on PATH too.
compiler_version() {
  local path
  path=$(command -v "$1") || return 0
  if [[ $1 != */* && $path =~ ^(/usr|/usr/local/cuda)?/bin/(c\+\+|nvcc)$ ]]; then return 0; fi
  "$path" --version 2>/dev/null || true
}

offered_cxx() { compiler_version "${CXX:-c++}"; }
offered_nvcc() { compiler_version "${CUDACXX:-nvcc}"; }

# False after a module swap. A job script that offers no compiler keeps the build's own.
has_same_compilers() {
  local compiler now
  for compiler in cxx nvcc; do
    now=$("offered_$compiler")
    [[ -z $now || $now == "$(cat "$build/configured-$compiler" 2>/dev/null)" ]] || return 1
  done
}

is_built() {
  local stamp=$build/built-$1 sources=(CMakeLists.txt bench cmake common examples/{starter,build-cost} kokkos native)
  if [[ $1 == tests ]]; then sources+=(tests examples/heat); fi
  is_configured && has_same_compilers && [[ -f $stamp && -x $build/study ]] &&
    [[ -z $(find "${sources[@]/#/$root/}" -newer "$stamp" -print -quit) ]]
}

require_writable() {
  if mkdir -p "$1" 2>/dev/null && [[ -w $1 ]]; then return 0; fi
  die 1 "cannot write to $1. In a read-only checkout, set STUDY_BUILD_DIR and STUDY_CACHE to" \
    "folders of your own, for the build and its dependencies"
}

run_cmake() {
  rm -f "$build"/{CMakeCache.txt,missing-dependencies.txt,kokkos-devices.txt}
  cmake -S "$root" -B "$build" "${options[@]}" >"$build/configure.log" 2>&1
}

configure_getting_what_is_missing() {
  run_cmake && return 0
  if [[ -s $build/missing-dependencies.txt ]]; then
    local missing line request prefix
    require_writable "$cache"
    mapfile -t missing <"$build/missing-dependencies.txt"
    for line in "${missing[@]}"; do
      IFS=$'\t' read -ra request <<<"$line"
      prefix=$("$root/setup/obtain" "${request[0]}" "$cache" "${request[@]:1}") || exit
      options+=("-D${request[0]}_ROOT=$prefix")
    done
    run_cmake && return 0
  fi
  sed -nE '/CMake Error/,$ { /^(Call Stack|-- )/q; /./p }' "$build/configure.log" >&2
  die 1 "configuring failed; the whole log is $build/configure.log"
}

# configure [CMAKE_OPTION...]
configure() {
  command -v cmake >/dev/null || die 1 "CMake 3.25 or later is needed, and none is on PATH"
  rm -rf "$build"/{configured,built-*,CMakeFiles}
  local options extra
  read -ra extra <<<"${STUDY_CMAKE_OPTIONS:-}"
  options=(-DCMAKE_BUILD_TYPE=Release "-DSTUDY_BACKEND=$backend" "-DSTUDY_CACHE=$cache"
    "-DSTUDY_CACHED_KOKKOS_ONLY=$cached_kokkos_only" "-DSTUDY_KOKKOS_VERSION=$kokkos_version"
    "$@" "${extra[@]}")
  if [[ -n $arch ]]; then options+=("-DCMAKE_CUDA_ARCHITECTURES=$arch"); fi
  if command -v ninja >/dev/null; then options+=(-GNinja); fi
  say "configuring for $flavour"
  configure_getting_what_is_missing
  if [[ -z $arch ]] && grep -q CUDA "$build/kokkos-devices.txt"; then
    say "the installed Kokkos has CUDA and cannot start without a GPU; using a host one"
    options+=(-DSTUDY_CACHED_KOKKOS_ONLY=ON)
    configure_getting_what_is_missing
  fi
  sed -n 's/^-- study: /study: /p' "$build/configure.log" >&2
  offered_cxx >"$build/configured-cxx"
  offered_nvcc >"$build/configured-nvcc"
  printf '%s' "$root|$flavour|$(named_kokkos)" >"$build/configured"
}

# The build keeps its choice of Kokkos, which this environment may not name.
configure_for_new_compilers() {
  local stamp kokkos kept=()
  setting() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }
  stamp=$(<"$build/configured")
  kokkos=$(setting Kokkos_DIR)
  kokkos_version=$(setting STUDY_KOKKOS_VERSION)
  cached_kokkos_only=$(setting STUDY_CACHED_KOKKOS_ONLY)
  if [[ -n $kokkos && $kokkos != "$cache"/* ]]; then kept=("-DKokkos_ROOT=$kokkos"); fi
  say "the compilers have changed"
  configure "${kept[@]}"
  printf '%s' "$stamp" >"$build/configured"
}

# ensure_built study|tests [afresh]
ensure_built() {
  local goal=$1 afresh=${2:-} target=study
  if [[ -z $afresh ]] && is_built "$goal"; then return 0; fi
  require_writable "$build"
  wait_for_lock "$build/lock" "the build"
  if [[ -n $afresh ]] || ! is_configured; then
    configure
  elif ! has_same_compilers; then
    configure_for_new_compilers
  fi
  if ! is_built "$goal"; then
    if [[ $goal == tests ]]; then target=study_all_tests; fi
    say "building"
    # Dated before the build, so that an edit made during it counts as newer.
    touch "$build/building"
    cmake --build "$build" --target "$target" --parallel "$(build_jobs)" >&2 || die 1 "the build failed"
    cp -p "$build/building" "$build/built-study"
    mv "$build/building" "$build/built-$goal"
  fi
  # Where editors look for it.
  ln -sfn "$(realpath "$build")/compile_commands.json" "$root/build/compile_commands.json" 2>/dev/null || true
  release_lock
}
