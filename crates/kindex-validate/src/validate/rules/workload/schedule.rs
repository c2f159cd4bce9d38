//! The cron dialect of a CronJob. Cron libraries each take a different one, so none gives the server's verdict.

use crate::syntax::go_duration;
use crate::wording::code;

struct CronField {
    noun: &'static str,
    low: u64,
    high: u64,
    /// Names of the values from `low` on.
    names: &'static [&'static str],
}

const MONTHS: &[&str] = &["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const FIELDS: [CronField; 5] = [
    CronField { noun: "minute", low: 0, high: 59, names: &[] },
    CronField { noun: "hour", low: 0, high: 23, names: &[] },
    CronField { noun: "day of the month", low: 1, high: 31, names: &[] },
    CronField { noun: "month", low: 1, high: 12, names: MONTHS },
    CronField { noun: "weekday", low: 0, high: 6, names: &["sun", "mon", "tue", "wed", "thu", "fri", "sat"] },
];
const SHORTHANDS: [&str; 7] = ["@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"];

/// What is wrong with a schedule, as a clause that follows it.
pub(super) fn problem(schedule: &str) -> Option<String> {
    if schedule.contains("TZ") {
        return Some("cannot name a time zone; set `timeZone` instead".into());
    }
    if let Some(period) = schedule.strip_prefix("@every ") {
        return go_duration(period).is_none().then(|| "needs a duration such as `1h30m` after `@every`".into());
    }
    if schedule.starts_with('@') {
        let known = || format!("is none of {}", crate::wording::list(SHORTHANDS.into_iter().chain(["@every"]), "and"));
        return (!SHORTHANDS.contains(&schedule)).then(known);
    }
    let count = schedule.split_whitespace().count();
    if count != FIELDS.len() {
        return Some(format!("must have 5 fields (minute, hour, day of the month, month and weekday), not {count}"));
    }
    schedule.split_whitespace().zip(&FIELDS).find_map(|(text, field)| {
        let wrong = text.split(',').find(|term| !term.is_empty() && field.read(term).is_none())?;
        let CronField { noun, low, high, .. } = field;
        Some(format!("has {} as its {noun}, which takes `*`, {low} to {high}, ranges and steps", code(wrong)))
    })
}

impl CronField {
    /// Reads `*`, `5`, `mon-fri` or any of them with `/step`.
    fn read(&self, term: &str) -> Option<()> {
        let (range, step) = term.split_once('/').unwrap_or((term, "1"));
        step.parse::<i64>().ok().filter(|&step| step > 0)?;
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        (matches!(first, "*" | "?") || self.value(first)? <= self.value(last)?).then_some(())
    }

    fn value(&self, text: &str) -> Option<u64> {
        let named = self.names.iter().zip(self.low..).find(|(name, _)| name.eq_ignore_ascii_case(text));
        named.map(|(_, value)| value).or(text.parse().ok()).filter(|value| (self.low..=self.high).contains(value))
    }
}

#[cfg(test)]
mod tests {
    use super::problem;

    #[test]
    fn takes_the_servers_dialect() {
        for schedule in ["*/5 * * * *", "0 3 31 2 ?", "0,30 9-17/2 * JAN-jun mon-fri", "5/10 * * * *", "@every 90s"] {
            assert_eq!(problem(schedule), None, "{schedule}");
        }
        for schedule in ["* * * * 7", "* * * * * *", "*/0 * * * *", "5-1 * * * *", "* * L * *", "@reboot", "@every 1d"]
        {
            assert!(problem(schedule).is_some(), "{schedule}");
        }
    }
}
