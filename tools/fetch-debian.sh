#!/usr/bin/env bash
# Unpacks Debian's packages in the cache, each in debian/KIND/PACKAGE, and installs nothing. KIND is "source", or an
# architecture such as "arm64". A package that is already there is not fetched again.
# usage: fetch-debian.sh KIND PACKAGE...
set -euo pipefail
# shellcheck source=tools/cache.sh
source "$(dirname "${BASH_SOURCE[0]}")/cache.sh"
kind=$1
folder=$cache/debian/$kind
lock "$folder"

missing=()
for package in "${@:2}"; do
    [[ -d $folder/$package ]] || missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0
if ! command -v apt-get >/dev/null; then
    echo "There is no apt to fetch packages with. Unpack these Debian packages ($kind) in $folder, each in a folder" \
        "of its name: ${missing[*]}" >&2
    exit 1
fi

work=$folder.work
rm -rf "$work"
mkdir -p "$work/lists/partial" "$folder"
cd "$work"
# apt gets lists of its own, so that the system's stay as they are.
apt=(apt-get -qq -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)")
if [[ $kind == source ]]; then
    "$root/dev" need dpkg-dev xz-utils
    "${apt[@]}" update
    # shellcheck source=/dev/null
    source /etc/os-release
    # shellcheck disable=SC2016 # These are apt's own variables.
    "${apt[@]}" indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' "Origin: ${NAME%% *}" \
        "Release: $VERSION_CODENAME" | sort -u >sources.list
    apt+=(-o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=-)
else
    apt+=(-o APT::Architecture="$kind" -o APT::Architectures="$kind")
fi
"${apt[@]}" update

for package in "${missing[@]}"; do
    if [[ $kind == source ]]; then
        "${apt[@]}" source --download-only --only-source "$package"
        # apt has checked the files against the archive's signed lists.
        dpkg-source -q --no-check --no-copy -x "$package"_*.dsc unpacked
    else
        "${apt[@]}" download "$package"
        dpkg -x "$package"_*.deb unpacked
    fi
    mv unpacked "$folder/$package"
done
rm -rf "$work"
