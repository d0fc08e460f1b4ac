# Completes the commands and options that `tecs --help` lists; anything else completes as a path.
_tecs() {
    local typed=${COMP_WORDS[COMP_CWORD]} choices=
    if ((COMP_CWORD == 1)); then
        choices="--help --version $("$1" --help | sed -n 's/^  \([a-z]*\)  .*/\1/p')"
    elif [[ $typed == -* ]]; then
        choices="--help $("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -o -- '--[a-z][a-z]*' | sort -u)"
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --lang ]]; then
        choices="c lua teal"
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --target ]]; then
        choices="linux windows web"
    elif ((COMP_CWORD == 2)) && [[ ${COMP_WORDS[1]} == map ]]; then
        choices="render info"
    elif [[ ${COMP_WORDS[1]} == inspect && ${COMP_WORDS[COMP_CWORD - 1]} != -* ]]; then
        # The help lists the requests, or the arguments of the one that has been typed.
        local help
        help=$("$1" inspect "${COMP_WORDS[@]:2:COMP_CWORD-2}" --help)
        choices=$(sed -n 's/^  \([a-z_]*=\).*/\1/p' <<<"$help")
        [[ $help == *"Its answer:"* ]] || choices=$(sed -n 's/^  \([a-z_][a-z_]*\)   *[A-Z].*/\1/p' <<<"$help")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$typed")
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null || true
}
complete -o default -F _tecs tecs
