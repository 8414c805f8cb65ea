# shellcheck shell=bash
# What the scripts share. Everything here writes to standard error only.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

say() { echo "gamesum: $*" >&2; }

die() {
  say "$@"
  exit 1
}

# quietly COMMAND...: shows the output only if the command fails.
quietly() {
  local log
  log=$("$@" 2>&1) || die "$* failed: $log"
}

# packages_for USE...: the packages that scripts/packages.txt lists for these uses.
packages_for() {
  awk -v uses=" $* " 'NF == 2 && index(uses, " " $1 " ") { print $2 }' "$root/scripts/packages.txt"
}

# missing_packages PACKAGE...
missing_packages() {
  local installed
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null |
    sed -n 's/^installed //p') || true
  printf '%s\n' "$@" | grep -vxF "$installed" || true
}

# install_packages USE...: installs what is missing where there is apt. Elsewhere CMake looks for
# the libraries, and `configure` names the packages if it fails.
install_packages() {
  local missing as_root=()
  mapfile -t wanted_packages < <(packages_for "$@")
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
  mapfile -t missing < <(missing_packages "${wanted_packages[@]}")
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "as root, please run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || say "going on with the old package lists"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
    -o DPkg::Lock::Timeout=300 --no-install-recommends "${missing[@]}" </dev/null >&2 ||
    die "could not install: ${missing[*]}"
}

# configure PRESET [CMAKE_OPTION]...: silent unless it fails.
configure() {
  local log
  log=$(cmake -S "$root" --preset "$@" 2>&1) && return
  echo "$log" >&2
  die "something is missing (see above). By their Debian names, the packages needed are:" \
    "${wanted_packages[*]}"
}

# Whether build/ was set up for this checkout, and not for a place from which it was copied.
is_configured() {
  [[ -f $root/build/build.ninja ]] &&
    grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$root/build/CMakeCache.txt"
}

# build FOLDER [TARGET]...: silent if there is nothing to do. A terminal gets one line of progress.
build() {
  local folder=$1 line counted=
  shift
  cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
    ${1:+--target "$@"} </dev/null 2>&1 | {
    while IFS= read -r line; do
      case $line in
        *'Re-checking globbed'* | 'ninja: no work to do.') ;;
        '['*/*']'*)
          [[ $counted ]] || say "building in $folder"
          counted=yes
          if [[ -t 2 ]]; then printf '\r\033[K%.79s' "$line" >&2; fi
          ;;
        *) echo "$line" >&2 ;;
      esac
    done
    if [[ $counted && -t 2 ]]; then printf '\r\033[K' >&2; fi
  } || die "the build failed"
}

# locked FOLDER COMMAND...: one build at a time in a folder, however many scripts start at once.
locked() {
  local folder=$1
  shift
  mkdir -p "$folder"
  {
    if command -v flock >/dev/null; then flock 9; fi
    "$@" 9>&-
  } 9<"$folder"
}
