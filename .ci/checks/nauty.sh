# shellcheck shell=bash
# Checks graph6, sparse6 and digraph6 against nauty's own tools, in both directions.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source .ci/lib.sh
need_packages nauty

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# same WHAT FILE: standard input must be FILE, byte for byte.
same() {
    [[ -s $2 ]] || expect_equal "$1" "some graphs" "none"
    expect_equal "$1" "$(cksum <"$2")" "$(cksum)"
}

# Every small graph, then random ones round the powers of two, where sparse6 pads specially, and
# round 63, where the order takes more bytes.
for order in 1 2 3 4 5 6 7 8; do nauty-geng -q "$order"; done >"$scratch/simple.g6"
for order in 1 2 3 4 7 8 9 15 16 17 31 32 33 62 63 64 65 300; do
    for odds in 2 30; do
        nauty-genrang -q -g -S"$order" -P"$odds" "$order" 25 >>"$scratch/simple.g6"
        nauty-genrang -q -s -l1 -S"$order" -P"$odds" "$order" 25 >>"$scratch/loops.s6"
        nauty-genrang -q -z -l1 -S"$order" -P"$odds" "$order" 25 >>"$scratch/arcs.d6"
    done
done
nauty-copyg -q -s "$scratch/simple.g6" "$scratch/simple.s6"
nauty-copyg -q -z "$scratch/simple.g6" "$scratch/simple.d6"
nauty-copyg -q -z "$scratch/loops.s6" "$scratch/loops.d6"
nauty-genspecialg -q -s -p258047 -p258048 >"$scratch/long.s6"

# Each conversion has pursuit read one of nauty's encodings and write another.
convert() { pursuit convert "$scratch/$1" "${@:2}"; }
convert simple.g6 --to sparse6 | same "graph6 to sparse6" "$scratch/simple.s6"
convert simple.s6 --to graph6 | same "sparse6 to graph6" "$scratch/simple.g6"
convert simple.g6 --to digraph6 | same "graph6 to digraph6" "$scratch/simple.d6"
convert simple.d6 --undirected --to graph6 | same "digraph6 to graph6" "$scratch/simple.g6"
convert loops.s6 --to digraph6 | same "sparse6 with loops to digraph6" "$scratch/loops.d6"
convert loops.d6 --undirected --to sparse6 | same "digraph6 with loops to sparse6" "$scratch/loops.s6"
convert long.s6 --to sparse6 | same "the longest form of the order" "$scratch/long.s6"
nauty-copyg -q -h -s "$scratch/simple.g6" | pursuit convert | same "a header" "$scratch/simple.g6"

# listg spells the arcs out, which shows that both sides agree on which way they point.
nauty-listg -l0 "$scratch/arcs.d6" | pursuit convert --directed --to digraph6 |
    same "listg's adjacency lists" "$scratch/arcs.d6"
nauty-listg -a "$scratch/arcs.d6" | pursuit convert --directed --to digraph6 |
    same "listg's matrices" "$scratch/arcs.d6"
nauty-listg -e "$scratch/arcs.d6" | pursuit convert --directed --to digraph6 |
    same "listg's edges" "$scratch/arcs.d6"

# nauty reads our named graphs, and finds them isomorphic to its own.
for pair in cycle:11=c11 hypercube:6=Q6 generalized-petersen:26,10=P26,10 torus:5,7=G5,7 \
    grid:9,8=G-9,-8 complete-bipartite:3,5=b3,5 circulant:13,1,5=C13,1,5; do
    expect_equal "${pair%=*}" \
        "$(nauty-genspecialg -q -g "-${pair#*=}" | nauty-labelg -q -g)" \
        "$(pursuit convert --graph "${pair%=*}" --to sparse6 | nauty-labelg -q -g)"
done
