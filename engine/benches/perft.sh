#!/usr/bin/env bash
# Times `boardhall perft` beside Fairy-Stockfish, and prints a Markdown table of median CPU times.
# Usage: engine/benches/perft.sh [ROUNDS]      BOARDHALL names a binary to use instead of building.
set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")/../.."
rounds=${1:-3}

peer=$(PATH=$PATH:/usr/games command -v fairy-stockfish) || {
  echo "fairy-stockfish is missing; on Debian: apt-get install fairy-stockfish" >&2
  exit 1
}
if [ -z "${BOARDHALL:-}" ]; then
  cargo build --release --locked --package boardhall
  BOARDHALL=${CARGO_TARGET_DIR:-target}/release/boardhall
fi
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

peer_perft() {
  printf '%s\n' uci 'setoption name UCI_Variant value xiangqi' 'position startpos' 'go perft 5' quit |
    "$peer" | sed -n 's/^Nodes searched: //p'
}

# measure NAME LEAVES COMMAND...: adds the command's CPU time to NAME's, if it counts right.
measure() {
  local name=$1 leaves=$2 TIMEFORMAT='%U %S'
  { time "${@:3}" >"$scratch/output" 2>&3; } 3>&2 2>"$scratch/time"
  if [ "$(tail -n 1 "$scratch/output")" != "$leaves" ]; then
    echo "$name: expected $leaves leaves, but got $(tail -n 1 "$scratch/output")" >&2
    exit 1
  fi
  awk '{ print $1 + $2 }' "$scratch/time" >>"$scratch/$name"
  grep -qs "^$name|" "$scratch/rows" || echo "$name|$leaves" >>"$scratch/rows"
}

median() {
  sort -n "$scratch/$1" | awk '{ at[NR] = $1 } END { print at[int((NR + 1) / 2)] }'
}

yardstick='Fairy-Stockfish, xiangqi, depth 5'
junqi='lenfn/pmgnl/j1p1j/rb1br/c1e1c/dpeld/DLEPD/C1E1C/RB1BR/J1P1J/LNGMP/NFNEL r'
# The programs take turns, so that a change of load falls on all of them.
for round in $(seq "$rounds"); do
  echo "round $round of $rounds" >&2
  measure "$yardstick" 133312995 peer_perft
  measure 'Xiangqi, depth 5' 133312995 "$BOARDHALL" perft xiangqi --depth 5
  measure 'International draughts, depth 10' 258895763 \
    "$BOARDHALL" perft draughts --variant international --depth 10
  measure 'Morris, depth 7' 1873562112 "$BOARDHALL" perft morris --depth 7
  measure 'Junqi, depth 5' 34963577 "$BOARDHALL" perft junqi --position "$junqi" --depth 5
done

echo '| Work | Leaves | CPU time | Million leaves/s | Times faster than the first row |'
echo '|---|--:|--:|--:|--:|'
while IFS='|' read -r name leaves; do
  awk -v name="$name" -v leaves="$leaves" -v time="$(median "$name")" -v peer="$(median "$yardstick")" \
    'BEGIN { printf "| %s | %s | %.2f s | %.0f | %.1f |\n", name, leaves, time, leaves / time / 1e6, peer / time }'
done <"$scratch/rows"
