#!/usr/bin/env bash
# Published counts, from the real geng.
set -euo pipefail
source .ci/lib.sh
need_packages nauty

order_9='order,cop_number,count
9,1,65561
9,2,195519'
for threads in 1 3; do
    expect_equal "the census of order 9 on $threads threads" "$order_9" \
        "$(nauty-geng -cq 9 | pursuit census --csv --threads "$threads")"
done
expect_equal 'the census of order 9 by play alone' "$order_9" "$(nauty-geng -cq 9 | pursuit census --csv --play)"

expect_equal "order 9 by one cop's capture time" '12346 1 46165 2 6285 3 703 4 62 5' \
    "$(nauty-geng -cq 9 | pursuit pick --cop-number 1 | pursuit capture-time --json |
        grep -o '"capture_time":[0-9]*' | cut -d: -f2 | sort -n | uniq -c | xargs)"

expect_equal 'cubic graphs that need three cops' '1 2 9 50' \
    "$(for order in 10 12 14 16; do nauty-geng -cq -d3 -D3 "$order" | pursuit pick --cop-number 3: | wc -l; done | xargs)"
