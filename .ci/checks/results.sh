#!/usr/bin/env bash
# The files beside docs/results.md say what that page says they do.
set -euo pipefail
source .ci/lib.sh
command -v python3 >/dev/null || need_packages python3

expect_equal "the strategy on the 19 × 19 queen graph" \
    "3 cops catch the robber within 13 turns, whatever he does" \
    "$(python3 docs/check_queen_strategy.py 19 docs/queen19-strategy.txt.gz)"

expect_equal "the graphs of order 11 that need three cops, on the general path" \
    '{"order":11,"cop_number":3,"count":6}' \
    "$(pursuit census docs/order11-three-cops.g6 --play --engine general --json)"
