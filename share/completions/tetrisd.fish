# Completion for tetris, tetrisbot, tetrisctl and tetrisd; `tetrisctl complete` knows the words.

function __tetrisd_complete
    set -l word (commandline -ct)
    set -l plain (string unescape -- $word)
    set -l typed (commandline -opc | string replace -r '^~/' $HOME/) "$plain"
    for line in (tetrisctl complete -- $typed 2>/dev/null)
        if test -n "$line"
            printf '%s\n' $line
        else
            # A command that fish does not know gets files, even after an equals sign.
            complete -C "__tetrisd_file $word"
        end
    end
end

# This file is installed once under each program's name.
complete -c (status basename | string replace .fish '') -f -a '(__tetrisd_complete)'
