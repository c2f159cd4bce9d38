//! Finds the line whose indentation breaks a text further down, by moving lines sideways until it reads well.

use std::cmp::Reverse;
use std::ops::Range;

use kindex_yaml::{Span, SyntaxError};
use rustc_hash::FxHashMap;

use super::SYNTAX;
use crate::Path;
use crate::findings::Finding;
use crate::wording::count;

/// This is only advice, so the search ends after so many trials, or so many bytes of them.
const MAX_TRIALS: usize = 128;
const MAX_BYTES: usize = 4 << 20;

/// A line with more than space and comment.
#[derive(Clone, Copy)]
struct Line<'t> {
    start: usize,
    indent: usize,
    content: &'t str,
}

/// Lines that move together, and by how many columns.
#[derive(Clone, PartialEq)]
struct Shift {
    lines: Range<usize>,
    by: isize,
}

/// Blames a syntax error on the indentation of an earlier line, if that explains it at least as well.
///
/// `mistakes` counts the findings in a text, unless it does not parse.
pub(crate) fn blame(text: &str, error: &SyntaxError, mistakes: impl Fn(&str) -> Option<usize>) -> Option<Finding> {
    let lines = lines_of(text);
    let stopped = lines.partition_point(|line| line.start <= error.span.start as usize).checked_sub(1)?;
    let usual = [false, true].map(|of_list| usual_step(&lines, of_list));
    let scored = shifts(&lines, stopped).take(MAX_TRIALS.min(MAX_BYTES / text.len())).filter_map(|shift| {
        let moved = shift.applied(text, &lines);
        let mistakes = mistakes(&moved)?;
        let odd_steps = steps(&lines_of(&moved)).filter(|&(of_list, step)| step != usual[usize::from(of_list)]).count();
        Some(((mistakes, odd_steps), shift))
    });
    let (own, earlier): (Vec<_>, Vec<_>) = scored.partition(|(_, shift)| shift.lines.start == stopped);
    let own = own.into_iter().map(|(score, _)| score).min();
    let (score, Shift { lines: moved, by }) =
        earlier.into_iter().min_by_key(|(score, shift)| (*score, shift.lines.len()))?;

    let first = lines[moved.start];
    let span = Span::new(first.start + first.indent, first.start + first.indent + first.content.len());
    let fault =
        format!("indented {} too {}", count(by.unsigned_abs() as u64, "space"), if by < 0 { "far" } else { "little" });
    let distance = count(text[first.start..lines[stopped].start].matches('\n').count() as u64, "line");
    let (span, related, message) = if own.is_none_or(|own| score < own) {
        let subject = if moved.len() == 1 { "This line" } else { "The block that starts here" };
        (span, error.span, format!("{subject} is probably {fault}; the YAML breaks {distance} below."))
    } else if own == Some(score) {
        (
            error.span,
            span,
            format!("{}; or else the text {distance} above is {fault}.", error.message.trim_end_matches('.')),
        )
    } else {
        return None;
    };
    Some(Finding { related: Some(related), ..Finding::new(SYNTAX, Path::default(), span, message) })
}

/// From the line where reading stopped upwards: the lines just above it, and those that open a block around them.
fn shifts<'a>(lines: &'a [Line], stopped: usize) -> impl Iterator<Item = Shift> + 'a {
    let mut least = usize::MAX;
    let suspects = (0..=stopped).rev().filter(move |&at| {
        let indent = lines[at].indent;
        let is_first = at == 0 || lines[at - 1].indent < indent || lines[at - 1].opens_block();
        let is_suspect = at + 2 >= stopped || indent < least || (indent == least && is_first);
        least = if at == stopped { least } else { least.min(indent) };
        is_suspect
    });
    suspects.flat_map(move |start| {
        let own = lines[start];
        let end_of = |belongs: &dyn Fn(&Line) -> bool| {
            start + 1 + lines[start + 1..].iter().take_while(|line| belongs(line)).count()
        };
        let is_own_item = |line: &Line| line.indent == own.indent && line.is_item() && !own.is_item();
        let with_members = end_of(&|line| line.indent > own.indent || is_own_item(line));
        let with_siblings = end_of(&|line| line.indent >= own.indent);
        let into_line = lines[stopped].indent as isize - own.indent as isize;
        let mut shifts = Vec::new();
        for by in [-2, 2, into_line].into_iter().filter(|by| (1..=4).contains(&by.abs()) && (start > 0 || *by < 0)) {
            for end in [start + 1, with_members, with_siblings, stopped.max(start + 1)] {
                let shift = Shift { lines: start..end, by };
                if !shifts.contains(&shift) && lines[start..end].iter().all(|line| line.indent as isize + by >= 0) {
                    shifts.push(shift);
                }
            }
        }
        shifts
    })
}

impl Shift {
    fn applied(&self, text: &str, lines: &[Line]) -> String {
        let (mut moved, mut copied) = (String::with_capacity(text.len()), 0);
        for line in &lines[self.lines.clone()] {
            moved.push_str(&text[copied..line.start]);
            moved.extend(std::iter::repeat_n(' ', line.indent.saturating_add_signed(self.by)));
            copied = line.start + line.indent;
        }
        moved + &text[copied..]
    }
}

impl Line<'_> {
    fn is_item(&self) -> bool {
        self.content == "-" || self.content.starts_with("- ")
    }

    fn opens_block(&self) -> bool {
        self.content.ends_with(':')
    }

    /// After the dashes of list items.
    fn key_column(&self) -> usize {
        self.indent + self.content.len() - self.content.trim_start_matches(['-', ' ']).len()
    }
}

fn lines_of(text: &str) -> Vec<Line<'_>> {
    let lines = text.split_inclusive('\n').scan(0, |next, line| {
        let (start, content) = (std::mem::replace(next, *next + line.len()), line.trim_start_matches(' '));
        Some(Line { start, indent: line.len() - content.len(), content: content.trim_end() })
    });
    lines
        .filter(|line| !(line.content.is_empty() || line.content.starts_with('#') || line.content.starts_with("---")))
        .collect()
}

/// Whether each block is a list, and how far it is indented below its key.
fn steps<'a>(lines: &'a [Line]) -> impl Iterator<Item = (bool, usize)> + 'a {
    let opened = lines.array_windows().filter(|[key, _]| key.opens_block());
    opened.filter_map(|[key, first]| Some((first.is_item(), first.indent.checked_sub(key.key_column())?)))
}

/// The most common step of indentation. A tie goes to the one nearest to 2, the usual step of maps.
fn usual_step(lines: &[Line], of_list: bool) -> usize {
    let mut counts = FxHashMap::<usize, usize>::from_iter([(2, usize::from(!of_list))]);
    steps(lines).filter(|step| step.0 == of_list).for_each(|(_, step)| *counts.entry(step).or_default() += 1);
    counts.into_iter().max_by_key(|&(step, count)| (count, Reverse(step.abs_diff(2)), step)).map_or(2, |(step, _)| step)
}
