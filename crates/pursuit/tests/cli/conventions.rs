//! What all commands have in common.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;
use std::thread;

use crate::support::{command, graphs_of_order_5, json_lines, pursuit};

/// Feeds the child graphs for as long as it takes them.
fn feed_for_ever(child: &mut Child) {
    let (mut stdin, graphs) = (child.stdin.take().unwrap(), graphs_of_order_5().concat());
    thread::spawn(move || while stdin.write_all(graphs.as_bytes()).is_ok() {});
}

#[test]
fn completions_name_commands_and_options() {
    let script = pursuit(["completions", "bash"], "").success();
    assert!(script.contains("cop-number") && script.contains("--threads"));
}

#[test]
fn wrong_usage_exits_with_2() {
    pursuit(["census", "--threads", "0"], "").failure(2, "--threads");
    pursuit(["census", "--memory", "lots"], "").failure(2, "such as 500M");
    pursuit(["census", "--json", "--csv"], "").failure(2, "--csv");
    pursuit(["census", "file.g6", "--graph", "petersen"], "").failure(2, "--graph");
}

#[test]
fn a_missing_file_is_named() {
    pursuit(["census", "absent.g6"], "").failure(1, "absent.g6: no such file");
}

#[test]
fn threads_change_nothing() {
    let graphs = graphs_of_order_5().concat().repeat(20);
    for args in [&["capture-time", "--csv"][..], &["pick", "--cop-number", "2"], &["cop-number"]] {
        let on = |threads| pursuit([args, &["--threads", threads]].concat(), &graphs).success();
        assert!(on("1") == on("5"), "{args:?}");
    }
}

#[test]
fn a_stream_stops_at_a_bad_line_unless_it_keeps_going() {
    let graphs = format!("{}\nD\nBw\nB!\nBw\n", "Bw\n".repeat(30_000));
    let stopped = pursuit(["cop-number", "--json"], &graphs).failure(1, "standard input: line 30002: ");
    assert_eq!(stopped.lines().count(), 30_000);
    let went_on = pursuit(["cop-number", "--json", "--keep-going"], &graphs);
    assert!(went_on.stderr.contains("line 30002: ") && went_on.stderr.contains("line 30004: "));
    assert_eq!(went_on.failure(1, "2 inputs have no result").lines().count(), 30_002);
}

#[test]
fn an_answer_comes_before_the_next_input_and_an_error_does_not_wait_for_it() {
    let mut child = command(["cop-number", "--json"]).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(stdout).lines();
    for (graph, cops) in [("IheA@GUAo", 3), ("Bw", 1)] {
        writeln!(stdin, "{graph}").unwrap();
        assert_eq!(json_lines(&answers.next().unwrap().unwrap())[0]["cop_number"], cops);
    }
    writeln!(stdin, "D").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = command(["cop-number"]).spawn().unwrap();
    feed_for_ever(&mut child);
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &b""[..]));
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_whole_lines() {
    let mut child = command(["cop-number", "--json"]).spawn().unwrap();
    feed_for_ever(&mut child);
    let mut stdout = child.stdout.take().unwrap();
    let mut printed = vec![0; 100_000];
    stdout.read_exact(&mut printed).unwrap();
    crate::support::send_signal("INT", &child);
    // Nobody reads meanwhile, so the signal finds it in the middle of a write.
    assert_eq!(child.wait().unwrap().code(), None);
    stdout.read_to_end(&mut printed).unwrap();
    assert!(printed.ends_with(b"}\n"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_no_census_of_part_of_the_input() {
    let mut child = command(["census"]).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all("Bw\n".repeat(100_000).as_bytes()).unwrap();
    crate::support::send_signal("INT", &child);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout.as_slice()), (None, &b""[..]));
}

#[test]
fn names_stay_text() {
    let name = "=cmd(\"a,b\")\x1b[2J";
    let run =
        |form: &[&str]| pursuit([&["cop-number", "--format", "graph6"], form].concat(), format!("Bw {name}"));
    assert_eq!(run(&["--json"]).json()[0]["name"], name);
    assert!(run(&["--csv"]).success().contains("\"'=cmd(\"\"a,b\"\")"));
    assert!(run(&[]).success().contains("\\u{1b}[2J"));
}

#[test]
fn the_list_of_commands_describes_each() {
    for help in
        [pursuit(["--help"], "").success(), pursuit(["help"], "").success(), pursuit([""; 0], "").stderr]
    {
        let commands: Vec<_> = help
            .lines()
            .skip_while(|&line| line != "Commands:")
            .skip(1)
            .take_while(|line| !line.is_empty())
            .collect();
        assert!(
            commands.len() > 10 && commands.iter().all(|line| line.split_whitespace().count() > 2),
            "{help}"
        );
    }
}
