//! Event, in the core group and in `events.k8s.io`.

use crate::plan::SchemaOverride::Optional;
use crate::syntax::Name;
use crate::{At, Check, RuleSet, rules};

rules! {
    EVENT: Error "event" "An Event with an `eventTime` says who reported what and why, and lives in the namespace of its object.";
}

pub(crate) const RULE_SET: &RuleSet = &RuleSet::new("Events", RULES)
    .checks(&[("core.v1.Event", core_event), ("events.v1.Event", event)])
    .overrides(&[("core.v1.Event", "involvedObject", Optional)]);

fn core_event(check: &mut Check, event: At) {
    if event.has("eventTime") {
        return timed(check, event, ["involvedObject", "reportingComponent", "message"]);
    }
    let object = event.get("involvedObject").get("namespace");
    if object.text_or("default") != event.get("metadata").get("namespace").text_or("default") {
        check.must_be(EVENT, object, "the Event's own namespace");
    }
}

fn event(check: &mut Check, event: At) {
    timed(check, event, ["regarding", "reportingController", "note"]);
    check.require_one_of(EVENT, event.get("type"), &["Normal", "Warning"]);
    check.range(EVENT, event.get("series").get("count"), 2..);
    for key in ["deprecatedCount", "deprecatedFirstTimestamp", "deprecatedLastTimestamp"] {
        check.forbid_nonzero(EVENT, event.get(key), "in a new Event");
    }
    event
        .get("deprecatedSource")
        .entries()
        .for_each(|(_, part)| _ = check.forbid_nonzero(EVENT, part, "in a new Event"));
}

/// The two groups give other names to the same three fields.
fn timed(check: &mut Check, event: At, [object, reporter, message]: [&'static str; 3]) {
    if !matches!(event.get("metadata").get("namespace").text(), "" | "default" | "kube-system") {
        check.require_when(
            EVENT,
            event.get(object).get("namespace"),
            "unless the Event is in `default` or `kube-system`",
        );
    }
    check.name(EVENT, event.get(reporter), Name::Qualified);
    for key in ["reportingInstance", "action", "reason"] {
        _ = check.require_when(EVENT, event.get(key), "in an Event with an `eventTime`")
            && check.at_most(EVENT, event.get(key), 128);
    }
    check.at_most(EVENT, event.get(message), 1024);
}
