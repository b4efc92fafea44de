# Bash completion for pbench. It reads commands, options and names from the program's own help.

_pbench() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} choices='' before=''
    local program=$1 command=${COMP_WORDS[1]}
    if ((COMP_CWORD == 1)); then
        choices=$("$program" --help | sed -n '/^Examples/q; s/^  \([a-z]\+\)  .*/\1/p')
    elif [[ $word == -* ]]; then
        choices=$({ "$program" "$command" --help; [[ $command != gate ]] || "$program" run --help; } 2>/dev/null |
            sed -n 's/^  \(-., \)\?\(--[a-z-]\+\).*/\2/p')
    elif [[ $previous == --algo ]]; then
        choices="all classic $("$program" list | sed -n 's/^ *\([a-z][a-z0-9-]*\)[: ].*/\1/p')"
    elif [[ $previous == --preset ]]; then
        choices=$("$program" run --help | sed -n 's/^  --preset \([a-z-]\+\) .*/\1/p')
    elif [[ $previous == --backend ]]; then
        choices='seq omp ocl cuda'
    elif [[ $previous == --series ]]; then
        choices='algo backend threads device machine host compiler commit profile size count'
    elif [[ $previous == --isa ]]; then
        choices='scalar avx2 avx512 neon avx2-nogfni avx512-nogfni'
    elif [[ $previous == --format && $command =~ ^(plot|trend)$ ]]; then
        choices='svg png pdf text'
    elif [[ $previous == --format && $command == table ]]; then
        choices='text markdown latex csv'
    elif [[ $previous == --format && $command == export ]]; then
        choices='csv gbench bencher github'
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then
        choices=$("$program" "${command/gate/run}" --help 2>/dev/null |
            sed -n "s/^  $previous NAME,… .*: \([a-z0-9, -]*\).*/\1/p; s/^  $previous \([a-z]*|[a-z|]*\) .*/\1/p" | tr ',|' '  ')
    fi
    [[ $word != *,* ]] || before=${word%,*},
    mapfile -t COMPREPLY < <(compgen -P "$before" -W "$choices" -- "${word##*,}" | awk '!seen[$0]++')
}
complete -o default -F _pbench pbench
