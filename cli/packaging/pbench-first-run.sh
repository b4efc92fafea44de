#!/bin/sh
# A first run on a new device: the self-test, then every family beside its peers.
# Usage: pbench-first-run [FOLDER [OPTION OF run]...]
# Each step has a time limit, and together they stay under eight minutes. A step that runs out keeps
# the cases that it finished.
set -u
pbench=$(dirname "$(readlink -f "$0")")/pbench
folder=${1:-pbench-first-run}
[ $# -eq 0 ] || shift
mkdir -p "$folder" || exit 2

if [ -z "${OCL_ICD_VENDORS:-}" ] && "$pbench" devices | grep -q OCL_ICD_VENDORS=; then
    mkdir -p "$folder/icd" && echo libnvidia-opencl.so.1 >"$folder/icd/nvidia.icd"
    OCL_ICD_VENDORS=$(readlink -f "$folder/icd")/ # NVIDIA's loader needs the slash
    export OCL_ICD_VENDORS
fi
"$pbench" devices | tee "$folder/devices.txt"

status=0
# Usage: step NAME SECONDS ARGUMENT...
step() {
    name=$1 seconds=$2
    shift 2
    echo "== $name"
    timeout --kill-after 3 "$seconds" "$pbench" "$@" >"$folder/$name.txt" 2>"$folder/$name.log"
    code=$?
    case $code in
    0) ;;
    124) echo "   stopped after $seconds s" ;;
    *) status=$code && echo "   failed with status $code: $(tail -n 1 "$folder/$name.log")" ;;
    esac
}

# The peers among the arguments that are here, each after a comma.
peers() {
    for peer in "$@"; do
        ! "$pbench" run --algo "$peer" --dry-run >/dev/null 2>&1 || printf ',%s' "$peer"
    done
}

device='' previous=''
for word in "$@"; do
    case $previous$word in --device=*) device=${word#--device=} ;; --device?*) device=$word ;; esac
    previous=$([ "$word" != --device ] || echo --device)
done
step selftest 170 selftest ${device:+--device "$device"}
tail -n 1 "$folder/selftest.txt"
quick="run --max-time 0.2 --skip-over 3"
# shellcheck disable=SC2086 # $quick is several words
{
    step crs 50 $quick --algo "copy,crs$(peers isal)" --sizes 256M,16M,1M,32K -o "$folder/crs.json" "$@"
    step sort 80 $quick --algo "radix,bitonic,quick$(peers vqsort cub)" --counts 8K,256K,4M,64M -o "$folder/sort.json" "$@"
    step segsort 60 $quick --algo "segsort$(peers seg-vqsort seg-cub seg-cub-radix)" --counts 4M --segments 16,1K,64K,1M \
        --lengths random -o "$folder/segsort.json" "$@"
    step bfs 90 $quick --algo "bfs-topdown,bfs-hybrid$(peers graphblas)" --scales 18,22 --roots 4 -o "$folder/bfs.json" "$@"
}
echo "Results and tables are in $folder/. \`pbench report $folder/*.json\` makes a page of them."
exit $status
