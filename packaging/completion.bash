# Bash completion for plybase and plybase-build. Commands and options come from the programs' own help.
_plybase() {
  local program=$1 current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local games='tictactoe othello othello-5x4 othello-6x4 othello-6x6 othello-8x8 connect4 connect4-5x4 connect4-6x4 mnk-4x4-4'
  local commands command='' word help value words

  commands=$("$program" --help | sed -nE '/^Commands/,/^$/ s/^  ([a-z]+) .*/\1/p' | xargs)
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ -z $command && " $commands " == *" $word "* ]] && command=$word
  done
  help=$("$program" ${command:+"$command"} --help)
  [[ $previous == -o ]] && previous=--output
  [[ $previous =~ ^--[a-z-]+$ ]] &&
    value=$(sed -nE "s/^  (-. \[ )?$previous( \])? ([A-Z]+|[a-z0-9]+(\|[a-z0-9]+)+)( .*)?$/\3/p" <<<"$help")

  case ${value-} in
    *'|'*) words=${value//|/ } ;;
    GAME) words=$games ;;
    PLAYER) words='perfect quickest random greedy slips:0.1 depth:2 playouts:100 mcts:100 policy: engine: gtp:' ;;
    NAME) words=$("$program" --dialect '?' 2>&1 | sed 's/.*the dialects are //; s/,//g') ;;
    W) words='discs corners cautious' ;;
    ?*) words='' ;;
    *)
      if [[ $current == -* ]]; then
        words=$(sed -nE 's/^  (-. \[ )?(--[a-z-]+).*/\2/p' <<<"$help")
      elif [[ -z $command ]]; then
        words=${commands:-$games}
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "${words-}" -- "$current")
}

# With nothing to offer, bash completes file names.
complete -o default -F _plybase plybase plybase-build
