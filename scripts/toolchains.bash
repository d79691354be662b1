# Tools and sources that the system lacks. None of it changes the system.
# shellcheck shell=bash

tools=${PLYBASE_TOOLS:-$PWD/build-tools}

# conda_environment NAME PACKAGE...: makes $tools/NAME from conda-forge, unless it has just these.
conda_environment() {
  local folder=$tools/$1 conda
  shift
  [[ $(cat "$folder/packages" 2>/dev/null) != "$*" ]] || return 0
  conda=$(command -v micromamba mamba conda | head -n 1) || true
  if [[ -z $conda ]]; then
    echo "$0 takes its tools from conda-forge; install micromamba, mamba or conda first" >&2
    exit 1
  fi
  echo "Installing $* from conda-forge" >&2
  rm -rf "$folder"
  mkdir -p "$tools"
  # Two at once would unpack into the same cache.
  flock "$tools" "$conda" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@"
  echo "$*" >"$folder/packages"
}

# own_apt ARCHITECTURE WORD...: apt-get with lists of its own, from the system's first mirror.
own_apt() {
  local architecture=$1 state=$tools/apt-$1 mirror
  shift
  local options=(-qq -o "Dir::State=$state" -o "Dir::State::Status=$state/status" -o "Dir::Cache=$state"
    -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture" -o "APT::Sandbox::User=$(id -un)")
  if [[ ! -e $state/is-ready ]]; then
    mkdir -p "$state/lists/partial" "$state/archives/partial"
    : >"$state/status"
    # shellcheck disable=SC1091
    mirror=$(. /etc/os-release && apt-get update --print-uris |
      sed -nE "s|^'(.*)/dists/$VERSION_CODENAME/InRelease'.*|\1 $VERSION_CODENAME|p" | head -n 1)
    echo "deb $mirror main universe"$'\n'"deb-src $mirror main universe" >"$state/sources.list"
    grep -q ubuntu /etc/os-release || sed -i 's/ universe$//' "$state/sources.list"
    apt-get "${options[@]}" update
    touch "$state/is-ready"
  fi
  apt-get "${options[@]}" "$@"
}

# debian_source PACKAGE: unpacks its source into $tools/sources/PACKAGE.
debian_source() (
  [[ ! -d $tools/sources/$1 ]] || return 0
  mkdir -p "$tools/downloads/$1" "$tools/sources"
  cd "$tools/downloads/$1" || exit
  own_apt "$(dpkg --print-architecture)" source --download-only "$1"
  rm -rf unpacked
  dpkg-source --extract --no-check ./*.dsc unpacked >/dev/null
  mv unpacked "$tools/sources/$1"
)
