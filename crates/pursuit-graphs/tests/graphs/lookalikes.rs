//! Text that could pass for a list of edges, and is something else.

use crate::{NAMED, PATH, TRIANGLE, check};

#[test]
fn notation_is_not_a_vertex() {
    check(&[
        ("a-b\nb-c", "", NAMED),
        ("0-1, 1-2, 2-0", "", TRIANGLE),
        ("0-0 0-1 1-0\n0-1 0-0\n1-0 0-0", "", "0-0-0-1 0-0-1-0"),
        ("a --- b\nb --- c", "", NAMED),
        ("a <--> b\nb <--> c", "", NAMED),
        ("a --> b\nb --> c", "", "a>b b>c"),
        ("a => b\nc => d", "", "!`=>`"),
        ("a knows b\nb knows c", "", "!`knows` may be a kind of edge"),
        ("edge 1 2\nedge 2 3", "", "!`edge` may be a kind of edge"),
        ("a pp b\nb pp c\nc pd d", "", "!`pp` may be a kind of edge"),
        ("hub a 1\nhub b 1", "", "hub-a hub-b"),
        ("0 -> 1 : 5\n1 -> 2 : 6", "", "!`0 -> 1` looks like an arc"),
        ("0 & 1 & 0 \\\\\n1 & 0 & 1 \\\\\n0 & 1 & 0", "", "!`&`"),
        ("0 1 inf\n1 0 1\ninf 1 0", "", "!the matrix entry `inf`"),
        ("from,to\na,b\nc,NA", "", "!line 3: `NA` looks like a missing value"),
        ("from,to\nEU,NA", "--numbering names", "EU-NA"),
        ("Graph 1\n0 1\n1 2\nGraph 2\n0 1\n0 2", "", "!`Graph` looks like a heading"),
        ("Vertices: a b c\nEdges: a-b b-c", "", "!line 2: `Edges` looks like a heading"),
        ("a: b(3) c(4)\nb: a(3)\nc: a(4)", "", "!`b(3)` looks like a vertex and a weight"),
        ("from,to\n0,\"[1, 2]\"\n1,[0]\n2,[0]", "", "!line 2: `[1, 2]` looks like several"),
    ]);
}

#[test]
fn other_things_do_not_pass_for_one_list() {
    check(&[
        ("0 1\n1 2\n\n0 1\n0 2", "", "!line 4: another graph seems to start here"),
        ("# path\na b\nb c\n# star\na b\na c", "", "!line 5: another graph"),
        ("0 1\n1 2\n\n0 1\n0 2", "--format edge-list", TRIANGLE),
        ("0 1\n1 2\n\n1 0\n2 1", "", PATH),
        ("0 1\n\n0 1\n\n1 2", "", PATH),
        ("IheA@GUAo,3\nDQc,1", "", "!column 1 holds graph6"),
        ("id,graph\n1,IheA@GUAo\n2,DQc", "", "!column 2 holds graph6"),
        ("1 Ash\n2 Birch\n3 Cedar\n#\n1 2\n2 3", "", "!line 4: this looks like TGF"),
        ("0 1\n1 2\n2 3\n3 0\n#\n0 2", "", "0-1 0-2 0-3 1-2 2-3"),
        ("   0  1\n0  0  1\n1  1  2\n2  2  3", "", "!line 1: this looks like a printed data frame"),
        ("1 2\n2 3\n0 0", "", "!line 3: `0 0` looks like a mark for the end"),
        ("1 2\n2 3\n0 0", "--numbering names", "0-0 1-2 2-3"),
        ("0-1, 1-2\n2-0", "", "!two edges a line"),
        ("0-1, 1-2\n2-0", "--format edge-list", TRIANGLE),
        ("a-b c-d", "--format adjacency-list", "a-b-c-d"),
        ("(1,2) (2,3)\n(3,4) (4,1)", "", "!`(1,2)` and the other names look like edges"),
        ("1--2 2--3\n3--4 1--4", "", "!look like edges"),
        ("  (0, 1)\t1.0\n  (1, 0)\t1.0\n  (1, 2)\t1.0", "", "!a printed sparse matrix"),
        ("0 1 2 3\n1 2 3 0", "", "!the tails and the heads"),
        ("edges:\n- source: a\n  target: b", "", "!line 2: `- source` looks like an item"),
        ("Bo Cy 8\nCy Ash 6", "", "!--format graph6 or --format edge-list"),
        (";n3g2;2.", "", "!dreadnaut's format"),
        ("f1 := Matrix(1,1,[\n[0]]);", "", "!a piece of a program"),
        ("0: a b\n1: b c", "", "!numbered edges"),
        ("0: a b\n1: b c", "--format adjacency-list", "0-a 0-b 1-b 1-c"),
        ("source,target,weight\n0,1,0\n1,0,1\n0,1,0", "", "!--format matrix or --format edge-list"),
    ]);
}

#[test]
fn vertices_that_only_a_count_mentions() {
    check(&[
        ("# Nodes: 4 Edges: 2\n0 1\n1 2", "", "!line 1: this says 4 vertices, but the rows have 3"),
        ("% A path\n% 4 vertices, 2 edges.\n0 1\n1 2", "--numbering from-0", "!line 2: this says 4"),
        ("# n=4\nn = 4\n0 1\n1 2", "", "0-1 1-2 3"),
        ("# Nodes: 4\n0 1\n1 2", "--numbering names", PATH),
        ("# Edges: 20 Nodes: 3\n0 1\n1 2", "", PATH),
        ("# Vertices: 10 20 30\n10 20\n20 30", "", "10-20 20-30"),
        (r#"{"n": 3, "adj": {"0": [1], "1": [0]}}"#, "", "!this says 3 vertices, but the graph has 2"),
        (r#"{"n": 2, "adj": {"0": [1], "1": [0]}}"#, "", "0-1"),
    ]);
}
