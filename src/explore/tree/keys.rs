//! The keys of the ARIA tree pattern.

use super::rows::Row;

#[derive(Debug, PartialEq)]
pub enum KeyAction {
    MoveTo(usize),
    SetOpen(bool),
    /// As a click on the row.
    Activate,
}

/// What a key does on the row at this index. `None` leaves the key to the browser.
pub fn action(key: &str, rows: &[Row], index: usize) -> Option<KeyAction> {
    let row = rows.get(index)?;
    let last = rows.len() - 1;
    Some(match (key, row.expanded) {
        ("ArrowDown", _) | ("ArrowRight", Some(true)) => KeyAction::MoveTo(last.min(index + 1)),
        ("ArrowUp", _) => KeyAction::MoveTo(index.saturating_sub(1)),
        ("Home", _) => KeyAction::MoveTo(0),
        ("End", _) => KeyAction::MoveTo(last),
        ("ArrowRight", Some(false)) => KeyAction::SetOpen(true),
        ("ArrowRight", None) => KeyAction::MoveTo(index),
        ("ArrowLeft", Some(true)) => KeyAction::SetOpen(false),
        ("ArrowLeft", _) => KeyAction::MoveTo(
            rows[..index].iter().rposition(|above| above.path.len() < row.path.len()).unwrap_or(index),
        ),
        ("Enter" | " ", _) => KeyAction::Activate,
        _ if key.len() == 1 && key.bytes().all(|letter| letter.is_ascii_alphabetic()) => {
            let initial = |row: &Row| row.path.last()?.get(..1).map(|first| first.eq_ignore_ascii_case(key));
            let mut onwards = (index + 1..=last).chain(0..index);
            KeyAction::MoveTo(onwards.find(|&other| initial(&rows[other]) == Some(true)).unwrap_or(index))
        }
        _ => return None,
    })
}
