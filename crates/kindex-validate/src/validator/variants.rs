//! One verdict on a resource whose CRD the input has in several forms.
//!
//! It is valid when every form accepts it, and invalid when all the nearest ones refuse it.

use crate::definitions::Candidate;
use crate::identify::CRD_COPIES;
use crate::wording::sentence;
use crate::{Diagnostic, Path, Report, Severity, Status, Validator};

/// How many forms a resource is checked against.
pub(super) const MAX_TRIED: usize = 16;

/// The resource is in `file`, and `judge` checks it against one of the `candidates`.
pub(super) fn decide(candidates: &[Candidate], file: &str, judge: impl Fn(&Validator) -> Report) -> Report {
    let mut tried: Vec<_> = candidates.iter().take(MAX_TRIED).map(|form| (form, judge(form.validator))).collect();
    let refuses = |report: &Report| report.status == Status::Invalid;
    let chosen = tried.iter().position(|(form, report)| form.nearness == candidates[0].nearness && !refuses(report));
    let (own, mut report) = tried.remove(chosen.unwrap_or(0));

    // What mends it for one form may break it for another.
    for found in &mut report.diagnostics {
        let is_same = |other: &Diagnostic| other.path == found.path && other.remedy == found.remedy;
        if !tried.iter().all(|(_, other)| other.diagnostics.iter().any(is_same)) {
            found.remedy = None;
        }
    }
    let place = |form: &Candidate| if form.file == file { "in this input".into() } else { format!("in {}", form.file) };
    let (message, cause) = match tried.iter().find(|(_, other)| refuses(other) != refuses(&report)) {
        Some((other, refusal)) => match refusal.diagnostics.iter().find(|found| found.rule.severity == Severity::Error)
        {
            Some(error) => {
                let (own, other) = (place(own), place(other));
                let message =
                    format!("A copy of its CRD {own} accepts this, but another {other} does not: {}", error.message);
                (message, Some(error))
            }
            None => {
                let (own, other) = (place(own), place(other));
                (
                    format!(
                        "The nearest copy of its CRD, {own}, refuses this object, though another {other} accepts it."
                    ),
                    None,
                )
            }
        },
        None if candidates.len() > MAX_TRIED && report.status == Status::Valid => (
            format!("Its CRD has {} different copies, and only the nearest {MAX_TRIED} were tried.", candidates.len()),
            None,
        ),
        None => return report,
    };
    if report.status == Status::Valid {
        report.status = Status::Incomplete;
    }
    let (location, path) =
        cause.map_or((report.location, Path::default()), |error| (error.location, error.path.clone()));
    report.insert(Diagnostic::new(CRD_COPIES, location, path, sentence(&message)));
    report
}
