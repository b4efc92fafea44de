#!/bin/sh
# A first run on a new device: the self-test, every family beside its peers, and a short tuning.
# Usage: pbench-first-run [FOLDER [OPTION OF run]...]
# Each step has a time limit, and together they stay under ten minutes. A step that runs out keeps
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

# Usage: value_of OPTION WORD...
value_of() {
    option=$1 previous=''
    shift
    for word in "$@"; do
        case $previous$word in "$option"=*) echo "${word#*=}" ;; "$option "*) echo "$word" ;; esac
        previous=$([ "$word" != "$option" ] || echo "$option ")
    done | tail -n 1
}

device=$(value_of --device "$@") shape=$(value_of --shape "$@") warps=$(value_of --warps "$@")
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
backend=ocl
"$pbench" run --algo copy --backend ocl --sizes 4K --reps 1 ${device:+--device "$device"} -o /dev/null >/dev/null 2>&1 || backend=seq,omp
[ "$device" != all ] || device='' # a profile is for one device
step tune 125 tune --backend $backend --budget 120 ${device:+--device "$device"} ${shape:+--shape "$shape"} \
    ${warps:+--warps "$warps"} -o "$folder/tuned.profile"
echo "Results and tables are in $folder/. \`pbench report $folder/*.json\` makes a page of them."
echo "\`pbench run --profile $folder/tuned.profile\` uses the settings that tuning found."
exit $status
