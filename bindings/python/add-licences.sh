#!/usr/bin/env bash
# Adds to a wheel the licences of the libraries inside it, as Debian's packages give them. It needs `wheel` on the path.
set -euo pipefail
archive=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

wheel unpack --dest "$work" "$archive" >/dev/null
contents=$(echo "$work"/*)
licences=$(echo "$contents"/*.dist-info)/licenses
mkdir -p "$licences"
# These are only headers, which are compiled in.
packages=(nlohmann-json3-dev libfast-float-dev)
for library in "$contents"/*.libs/*; do
    # auditwheel has put a hash in the name.
    owner=$(dpkg-query --search "*/$(sed -E 's/-[0-9a-f]{8}\././' <<<"${library##*/}")")
    packages+=("${owner%%:*}")
done
for package in "${packages[@]}"; do cp "/usr/share/doc/$package/copyright" "$licences/$package.txt"; done
# Those files refer to the long licences, and do not repeat them.
mapfile -t common < <(grep -ohE '/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' "$licences"/*.txt | sort -u)
cp "${common[@]}" "$licences"
wheel pack --dest-dir "$(dirname "$archive")" "$contents" >/dev/null
