//! What all commands have in common.

use crate::support::pursuit;

#[test]
fn completions_name_the_options() {
    assert!(pursuit(["completions", "bash"], "").success().contains("--threads"));
}

#[test]
fn wrong_usage_exits_with_2() {
    pursuit(["completions", "bash", "--threads", "0"], "").failure(2, "--threads");
    pursuit(["completions", "bash", "--memory", "lots"], "").failure(2, "such as 500M");
}
