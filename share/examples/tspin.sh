#!/bin/sh
# Sets up a T-spin double, finds it among the placements, plays it, and prints the game as fumen.
set -eu

TETRISD_GAME=$(tetrisctl new clock=manual queue=T \
	board='####....../###...####/####.#####')
export TETRISD_GAME
trap 'tetrisctl close >/dev/null' EXIT

# The columns are index, piece, hold, rotation, spin, lines and cells.
index=$(tetrisctl placements | awk '$5 == "full" && $6 == 2 { print $1; exit }')
tetrisctl place "$index"
tetrisctl fumen
