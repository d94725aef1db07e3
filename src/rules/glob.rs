//! The server's glob dialect: whole-string, case-sensitive, `*` crosses `/`, with `?`, `[…]` and `{a,b}`.
//!
//! The small glob crates stop `*` at `/` or lack classes, and the large one brings a regex engine.

use std::{iter::Peekable, str::Chars};

/// Bounds the recursion of both the parser and the matcher.
const DEEPEST_NESTING: usize = 16;

#[derive(Debug)]
enum Part {
    Star,
    /// One character. A literal is a range of one, and `?` is "none of no ranges".
    One {
        ranges: Vec<(char, char)>,
        negated: bool,
    },
    AnyOf(Vec<Vec<Part>>),
}

#[derive(Debug)]
pub struct Glob(Vec<Part>);

impl Glob {
    /// A pattern with an unclosed bracket stands for itself.
    pub fn new(pattern: &str) -> Self {
        let parts = sequence(&mut pattern.chars().peekable(), 0);
        Self(parts.unwrap_or_else(|| pattern.chars().map(literal).collect()))
    }

    /// Whether it names one text only.
    pub fn is_literal(&self) -> bool {
        self.0.iter().all(|part| {
            matches!(part, Part::One { ranges, negated: false } if matches!(ranges[..], [(low, high)] if low == high))
        })
    }

    pub fn matches(&self, text: &str) -> bool {
        let text: Vec<char> = text.chars().collect();
        let start = (0..=text.len()).map(|position| position == 0).collect();
        advance(&self.0, &text, start).last() == Some(&true)
    }
}

fn literal(c: char) -> Part {
    Part::One { ranges: vec![(c, c)], negated: false }
}

fn sequence(chars: &mut Peekable<Chars>, depth: usize) -> Option<Vec<Part>> {
    let mut parts = Vec::new();
    while let Some(c) = chars.next_if(|c| depth == 0 || !matches!(c, ',' | '}')) {
        parts.push(match c {
            '*' => Part::Star,
            '?' => Part::One { ranges: Vec::new(), negated: true },
            '[' => class(chars)?,
            '{' => alternatives(chars, depth + 1)?,
            '\\' => literal(chars.next()?),
            c => literal(c),
        });
    }
    Some(parts)
}

fn class(chars: &mut Peekable<Chars>) -> Option<Part> {
    let negated = chars.next_if_eq(&'!').is_some();
    let mut ranges = Vec::new();
    loop {
        let low = match chars.next()? {
            ']' => return Some(Part::One { ranges, negated }),
            '\\' => chars.next()?,
            c => c,
        };
        match chars.next_if_eq(&'-').map(|dash| (dash, chars.next_if(|c| *c != ']'))) {
            Some((_, Some(high))) => ranges.push((low, high)),
            Some((dash, None)) => ranges.extend([(low, low), (dash, dash)]),
            None => ranges.push((low, low)),
        }
    }
}

fn alternatives(chars: &mut Peekable<Chars>, depth: usize) -> Option<Part> {
    if depth > DEEPEST_NESTING {
        return None;
    }
    let mut choices = vec![sequence(chars, depth)?];
    while chars.next()? == ',' {
        choices.push(sequence(chars, depth)?);
    }
    Some(Part::AnyOf(choices))
}

/// Carries every reachable position forward at once, so no pattern can cause backtracking.
fn advance(parts: &[Part], text: &[char], mut reached: Vec<bool>) -> Vec<bool> {
    for part in parts {
        match part {
            Part::Star => reached.iter_mut().skip_while(|here| !**here).for_each(|here| *here = true),
            Part::One { ranges, negated } => {
                for (here, c) in reached.iter_mut().zip(text) {
                    *here &= ranges.iter().any(|(low, high)| (low..=high).contains(&c)) != *negated;
                }
                reached.pop();
                reached.insert(0, false);
            }
            Part::AnyOf(choices) => {
                let mut union = vec![false; reached.len()];
                for choice in choices {
                    union.iter_mut().zip(advance(choice, text, reached.clone())).for_each(|(a, b)| *a |= b);
                }
                reached = union;
            }
        }
    }
    reached
}
