//! The `console` blocks of the README and the docs are true.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// Each page runs in a folder of its own, which starts with a copy of `docs/examples`.
#[test]
fn the_commands_in_the_manual_print_what_it_says() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    // Cargo adds this file when it packages a crate, which leaves the docs behind.
    if package.join("Cargo.toml.orig").exists() {
        return;
    }
    let root = package.join("../..");
    let scratch = tempfile::tempdir().unwrap();
    let cases = trycmd::TestCases::new();
    cases.register_bin("pursuit", Path::new(env!("CARGO_BIN_EXE_pursuit")));
    let path = env::var_os("PATH").unwrap_or_default();
    if let Some(cat) = env::split_paths(&path).map(|folder| folder.join("cat")).find(|cat| cat.is_file()) {
        cases.register_bin("cat", cat);
    }

    let is_page = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "md");
    for page in files_in(&root.join("docs")).filter(is_page).chain([root.join("README.md")]) {
        // trycmd runs `page.md` in `page.in`.
        let copy = scratch.path().join(page.file_name().unwrap());
        let examples = copy.with_extension("in").join("docs/examples");
        fs::create_dir_all(&examples).unwrap();
        for example in files_in(&root.join("docs/examples")) {
            fs::copy(&example, examples.join(example.file_name().unwrap())).unwrap();
        }
        fs::write(&copy, console_blocks(&fs::read_to_string(&page).unwrap())).unwrap();
        cases.case(copy);
    }
    cases.run();
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
}

/// trycmd would also run the blocks that name no language.
fn console_blocks(page: &str) -> String {
    let mut inside = false;
    let line = |line: &str| {
        let is_fence = line.starts_with("```");
        let opens = is_fence && !inside;
        inside ^= is_fence;
        if opens && line == "```" { "```text\n".to_owned() } else { format!("{line}\n") }
    };
    page.lines().map(line).collect()
}
