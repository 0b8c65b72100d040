# shellcheck shell=bash
# Completion for tetris, tetrisbot, tetrisctl and tetrisd; `tetrisctl complete` knows the words.

_tetrisd() {
	local line=${COMP_LINE:0:COMP_POINT} words word lead
	# Not COMP_WORDS, which is also cut at each `=`. The dot keeps a last word that is empty.
	# shellcheck disable=SC2162 # a backslash joins words here, as it does for the shell
	read -a words <<<"$line."
	words[-1]=${words[-1]%.}
	words=("${words[@]//[\"\']/}")
	words=("${words[@]/#\~\//$HOME/}")
	lead=${words[-1]%"$2"} # the part that readline will not replace

	COMPREPLY=()
	while IFS=$'\t' read -r word _; do
		if [[ -z $word ]]; then
			compopt -o default
		elif [[ $word == *= ]]; then
			compopt -o nospace
			COMPREPLY+=("$word")
		else
			printf -v word %q "${word#"$lead"}"
			COMPREPLY+=("$word")
		fi
	done < <(tetrisctl complete -- "${words[@]}" 2>/dev/null)
}

complete -F _tetrisd tetris tetrisbot tetrisctl tetrisd
