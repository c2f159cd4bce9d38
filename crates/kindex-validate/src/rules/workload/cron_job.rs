//! A CronJob's schedule, time zone and limits.

use super::job::name_length;
use super::schedule;
use crate::rule::rules;
use crate::rules::Quirk::{MayBeEmpty, Values};
use crate::rules::Subject;
use crate::{At, Check};

rules! {
    SCHEDULE: Error "cron-schedule" "A schedule has five cron fields or is a shorthand such as `@daily`, and names no time zone.";
    TIME_ZONE: Error "cron-time-zone" "`timeZone` is a name from the IANA time zone database.";
    LIMIT: Error "cron-limit" "A CronJob's starting deadline and history limits are not negative.";
}

pub(crate) const SUBJECT: &Subject = &Subject {
    title: "CronJobs",
    rules: RULES,
    checks: &[("batch.v1.CronJobSpec", spec), ("batch.v1.CronJob", name)],
    quirks: &[
        ("batch.v1.CronJobSpec", "concurrencyPolicy", MayBeEmpty),
        ("batch.v1.CronJobSpec", "concurrencyPolicy", Values(&["Allow", "Forbid", "Replace"])),
    ],
};

/// The zone and link names of the IANA database, which is in the public domain.
const TIME_ZONES: &str = include_str!("time_zones.txt");

fn name(check: &mut Check, cron_job: At) {
    const LONGEST: usize = 52;
    let (name, prefix) = (cron_job.get("metadata").get("name"), cron_job.get("metadata").get("generateName"));
    name_length(check, name, LONGEST, "as its Jobs' names add 11");
    if name.is_empty() {
        name_length(check, prefix, LONGEST - 5, "as the server adds 5, and its Jobs' names 11 more");
    }
}

fn spec(check: &mut Check, spec: At) {
    let schedule = spec.get("schedule");
    if check.require(SCHEDULE, schedule)
        && let Some(problem) = schedule::problem(schedule.text())
    {
        check.report(SCHEDULE, schedule, format!("The schedule {} {problem}.", check.show(schedule)));
    }
    for field in ["startingDeadlineSeconds", "successfulJobsHistoryLimit", "failedJobsHistoryLimit"] {
        check.range(LIMIT, spec.get(field), 0..);
    }
    let zone = spec.get("timeZone");
    let zones = TIME_ZONES.split_ascii_whitespace();
    if zone.exists() && !zones.clone().any(|known| known == zone.text()) {
        const WANTED: &str = "an IANA time zone such as";
        match kindex_graph::closest(zone.text(), zones) {
            Some(meant) => check.must_be_instead(TIME_ZONE, zone, &format!("{WANTED} `{meant}`"), meant),
            None => check.must_be(TIME_ZONE, zone, &format!("{WANTED} `Europe/Paris` or `UTC`")),
        };
    }
}
