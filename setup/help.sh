# shellcheck shell=bash
# Answers --help, and refuses a mistyped word, from the help that setup/remake-help saved: neither
# should wait for a build. The launcher sets root.
# shellcheck disable=SC2154

# saved_help [COMMAND]: empty for a command that the program lacks.
saved_help() {
  awk -v wanted="==> study${1:+ $1}" '/^==> / { inside = $0 == wanted; next } inside' "$root/setup/help.txt"
}

# command_in WORD...: the program's command, or nothing for a plain run.
command_in() {
  if [[ ${1:-} != -* ]]; then echo "${1,,}"; fi
}

require_known_command() {
  if [[ -n $(saved_help "$1") ]]; then return 0; fi
  local commands
  commands=$(sed -n 's/^==> study //p' "$root/setup/help.txt" | tr '\n' ' ')
  die 2 "unknown command $(printf %q "$1"). Valid: ${commands}help setup test"
}

# answer_help WORD...: exits if the words ask for help.
answer_help() {
  if [[ ${1,,} == help ]]; then set -- "${@:2}" --help; fi
  local word command
  for word in "$@"; do
    # What follows is a traced program's.
    [[ $word != -- ]] || break
    [[ ${word,,} == -h || ${word,,} == --help ]] || continue
    command=$(command_in "$1")
    case $command in
      setup) echo "$setup_usage" ;;
      test) echo "$test_usage" ;;
      *) require_known_command "$command" && saved_help "$command" ;;
    esac
    exit 0
  done
}

# refuse_unknown_words WORD...
refuse_unknown_words() {
  local command word previous='' help
  command=$(command_in "${1:--}")
  require_known_command "$command"
  help=$(saved_help "$command")
  for word in "$@"; do
    [[ $word != -- ]] || break
    # The word after these is free text.
    if [[ ! $previous =~ ^--(note|kokkos-tools-args|native|kokkos)$ && $word =~ ^(--[A-Za-z][A-Za-z0-9_-]*)(=|$) ]]; then
      word=${BASH_REMATCH[1],,}
      [[ $word == --kokkos-* || $help =~ [\ ,]${word}[\ ,$'\n'] ]] ||
        die 2 "unknown option '$word'; ./study ${command:+$command }--help lists them"
    fi
    previous=$word
  done
}
