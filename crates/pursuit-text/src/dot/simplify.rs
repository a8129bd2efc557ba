//! Rewrites DOT into the part of the language that `graphviz-rust` parses correctly.
//!
//! That parser lacks bare `{…}`, node lists, non-ASCII names and keywords in capitals, reads `007`
//! as three nodes, and keeps no positions. So each token gets a line of its own, each name is
//! replaced by its token's index, and what is missing is spelt as an edge chain through a marker.

use super::tokens::Kind::{self, Id, Symbol};
use super::tokens::Token;
use crate::{MAX_DEPTH, TextError};

/// Starts the chain of a statement that opens with a subgraph: `{a b} -- c`.
const NOTHING: &str = "nothing";
/// Stands for the comma of a node list: `a, b -- c`.
pub(super) const COMMA: &str = "comma";

pub(super) fn simplify(tokens: &[Token<'_>]) -> Result<String, TextError> {
    let kind = |index: usize| tokens.get(index).map_or(Symbol(""), |token| token.kind);
    let directed = [0, 1].map(kind).contains(&Symbol("digraph"));
    let mut simple = String::new();
    let (mut depth, mut in_attributes) = (0_usize, false);
    for (index, token) in tokens.iter().enumerate() {
        let before = [3, 2, 1].map(|back| kind(index.wrapping_sub(back)));
        let after = [1, 2].map(|ahead| kind(index + ahead));
        let Symbol(symbol) = token.kind else {
            let is_compass_point = matches!(before, [Symbol(":"), _, Symbol(":")]);
            simple += &if is_compass_point { "c\n".into() } else { format!("{index}\n") };
            continue;
        };
        if let Some(why) = objection(symbol, before[2], after, depth, directed) {
            return Err(misplaced(token, why));
        }
        let has_heading = matches!(before, [_, Symbol("subgraph"), Id] | [.., Symbol("subgraph")]);
        let is_bare_subgraph = symbol == "{" && depth > 0 && !has_heading;
        if (symbol == "subgraph" || is_bare_subgraph) && !links(before[2]) {
            simple.extend([NOTHING, " -- "]);
        }
        match symbol {
            "{" if depth == MAX_DEPTH => return Err(TextError::too_deep(token.line)),
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            "[" | "]" => in_attributes = symbol == "[",
            _ => {}
        }
        match symbol {
            "{" if is_bare_subgraph => simple.push_str("subgraph {"),
            "," if !in_attributes => simple.extend(["-- ", COMMA, " --"]),
            ";" if depth == 0 => {}
            _ => simple.push_str(symbol),
        }
        simple.push('\n');
    }
    Ok(simple)
}

fn links(kind: Kind) -> bool {
    matches!(kind, Symbol("--" | "->" | ","))
}

/// What Graphviz refuses but the parser would let pass.
fn objection(
    symbol: &str,
    previous: Kind,
    after: [Kind; 2],
    depth: usize,
    directed: bool,
) -> Option<&'static str> {
    const KEYWORD: &str = "it is a keyword, so as a name it needs quotes";
    Some(match symbol {
        "->" if !directed => "a graph's edges are written --",
        "--" if directed => "a digraph's edges are written ->",
        "strict" | "graph" | "digraph" if depth == 0 && previous == Symbol("}") => {
            "a file may hold only one graph"
        }
        "strict" | "digraph" if depth > 0 => KEYWORD,
        "graph" | "node" | "edge" if depth > 0 && (after[0] != Symbol("[") || links(previous)) => KEYWORD,
        "subgraph" if !matches!(after, [Symbol("{"), _] | [Id, Symbol("{")]) => KEYWORD,
        _ => return None,
    })
}

fn misplaced(token: &Token<'_>, why: &str) -> TextError {
    TextError::invalid(token.line, format!("unexpected `{:.40}`: {why}", token.text))
}

/// Turns the parser's message, which starts ` --> line:column`, into one about the user's text.
pub(super) fn locate(tokens: &[Token<'_>], message: &str) -> TextError {
    let line = message.split_once("--> ").and_then(|(_, place)| place.split(':').next());
    let index = line.and_then(|line| line.parse::<usize>().ok()?.checked_sub(1));
    match index.and_then(|index| tokens.get(index)) {
        Some(token) => TextError::invalid(token.line, format!("this is not DOT, at `{:.40}`", token.text)),
        None => TextError::invalid(
            tokens.last().map(|token| token.line),
            "the DOT text ends before its graph is complete",
        ),
    }
}
