#!/bin/sh
# Prints the notices of the Debian packages that hold these files, and the licences that they refer to.
# usage: notices.sh FILE...
export LC_ALL=C
printf '\nIt also holds these works of others, under their own licences:\n\n'
for file; do
    printf '    %s\n' "${file##*/}"
    set -- "$@" "${file#/usr}" "/usr${file#/usr}" # a package may know it by either; a pattern would be slow
    shift
done

notices=$(dpkg-query --search "$@" 2>/dev/null | sed -n 's|^\([^ :,]*\)[:,].*|/usr/share/doc/\1/copyright|p' | sort -u)
licences=$(echo "$notices" | xargs grep -ohs '/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' | sort -u)
for text in $notices $licences; do
    if [ -f "$text" ]; then
        printf '\n==== %s ====\n\n' "$text"
        cat "$text"
    fi
done
