//! Damaged input gives a graph or an error, never a panic.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use pursuit_graphs::{Format, OutputFormat};

use crate::samples::samples;
use crate::{read, seeded};

const FRAGMENTS: &[&str] = &[
    "",
    "\n",
    "\n\n",
    " ",
    "\t",
    ",",
    ";",
    ":",
    "\"",
    "'",
    "\\",
    "#",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    "<",
    ">",
    "&",
    "-",
    "->",
    "0",
    "1",
    ".",
    "é",
    "\u{A0}",
    "\u{FEFF}",
    "~",
    "18446744073709551615",
];

fn flags() -> impl Strategy<Value = String> {
    let formats = Format::ALL.iter().map(|format| format!("--format {format}"));
    let others = ["--directed", "--undirected", "--header-rows 1", "--numbering from-1"];
    prop_oneof![Just(String::new()), select(formats.chain(others.map(String::from)).collect::<Vec<_>>())]
}

fn check_outcome(bytes: &[u8], flags: &str) -> Result<(), TestCaseError> {
    match read(bytes, flags) {
        Err(error) => prop_assert!(error.to_string().starts_with("input: ") && !error.cause().is_empty()),
        Ok(boards) => {
            for board in boards.iter().filter(|board| board.order() < 100) {
                let text = board.to_text(OutputFormat::Digraph6).unwrap();
                prop_assert_eq!(read(text, "").unwrap()[0].order(), board.order());
            }
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn mutated_samples(
        mut bytes in select(samples().map(|(_, bytes, _)| bytes).collect::<Vec<_>>()),
        edits in prop::collection::vec((any::<Index>(), 0..4_usize, select(FRAGMENTS)), 1..5),
        cut in prop::option::weighted(0.2, any::<Index>()),
        flags in flags(),
    ) {
        for (at, removed, fragment) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), fragment.bytes());
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len() + 1)));
        check_outcome(&bytes, &flags)?;
    }

    #[test]
    fn strings_of_fragments(fragments in prop::collection::vec(select(FRAGMENTS), 0..16), flags in flags()) {
        check_outcome(fragments.concat().as_bytes(), &flags)?;
    }
}
