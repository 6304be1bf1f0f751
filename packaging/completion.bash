# Bash completion for cgrig. Commands, games, options and their choices come from cgrig's own help.
_cgrig() {
    local cgrig=$1 current=$2 previous=$3 command=${COMP_WORDS[1]} words=
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    if ((COMP_CWORD == 1)); then
        words="--help --version $("$cgrig" --help | sed -n 's/^  \([a-z]*\)  .*/\1/p')"
    elif [[ $current == -* ]]; then
        words=$("$cgrig" "$command" --help 2>/dev/null | sed -n 's/^  \(-h, \)\?\(--[a-z-]*\).*/\2/p')
    else
        case $previous in
        --game | init | gen | judge | stress | profile | bundle) words=$("$cgrig" --help | sed -n '/^A GAME/{n;s/[,.]//gp}') ;;
        --*[!a-z-]*) ;;
        --*) words=$("$cgrig" "$command" --help 2>/dev/null | sed -n "s/^  $previous=\([a-z][a-z|]*\).*/\1/p" | tr '|' ' ') ;;
        *) [[ $command != fuzz ]] || words=$("$cgrig" fuzz --list) ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "${current#=}")
}
complete -o default -F _cgrig cgrig
