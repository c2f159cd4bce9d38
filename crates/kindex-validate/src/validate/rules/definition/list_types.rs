//! `x-kubernetes-list-type`, its keys, and `x-kubernetes-map-type`.

use super::structure::{LIST_TYPE, has};
use crate::{At, Check};

pub(super) const LIST: &str = "x-kubernetes-list-type";
const KEYS: &str = "x-kubernetes-list-map-keys";
const MAP: &str = "x-kubernetes-map-type";

pub(super) fn check(check: &mut Check, schema: At) {
    let (ty, items) = (schema.get("type"), schema.get("items"));
    for (keyword, shape, values) in
        [(MAP, "object", &["atomic", "granular"][..]), (LIST, "array", &["atomic", "set", "map"])]
    {
        if has(schema, keyword) && check.one_of(LIST_TYPE, schema.get(keyword), values) && ty.text() != shape {
            check.must_be(LIST_TYPE, ty, &format!("`{shape}` beside `{keyword}`"));
        }
    }
    let list_type = schema.get(LIST).text();
    if has(schema, KEYS) && list_type != "map" {
        check.must_be_instead(LIST_TYPE, schema.get(LIST), &format!("`map` beside `{KEYS}`"), "map");
    }
    if !matches!(list_type, "set" | "map") || ty.text() != "array" || !items.exists() {
        return;
    }
    check.forbid_nonzero(LIST_TYPE, items.get("nullable"), "on the items of a set or a keyed list");
    match (list_type, items.get("type").text()) {
        ("map", "object") => keys(check, schema.get(KEYS), items),
        ("map", _) => _ = check.must_be(LIST_TYPE, items.get("type"), "`object` for the items of a keyed list"),
        (_, "object") if items.get(MAP).text() != "atomic" => {
            check.must_be_instead(LIST_TYPE, items.get(MAP), "`atomic` for the items of a set", "atomic");
        }
        (_, "array") if items.get(LIST).text_or("atomic") != "atomic" => {
            check.must_be_instead(LIST_TYPE, items.get(LIST), "`atomic` for the items of a set", "atomic");
        }
        _ => {}
    }
}

fn keys(check: &mut Check, keys: At, items: At) {
    check.require_when(LIST_TYPE, keys, "when `x-kubernetes-list-type` is `map`");
    check.unique(LIST_TYPE, keys.items(), "key");
    for key in keys.items() {
        let Some(field) = check.entry(items.get("properties"), key.text()).present() else {
            if !check.has_error_in(items) {
                let names = items.get("properties").entries().map(|(name, _)| name);
                check.undeclared(LIST_TYPE, key, names, "a property of the items' schema");
            }
            continue;
        };
        if matches!(field.get("type").text(), "array" | "object") {
            check.must_be(LIST_TYPE, field.get("type"), "a scalar type, as the field is a key of its list");
        }
        check.forbid_nonzero(LIST_TYPE, field.get("nullable"), "on a field that is a key of its list");
        let required = items.get("required");
        if !(has(field, "default")
            || check.item_with(required, &[], key.text()).is_some()
            || check.has_error_in(required))
        {
            let message =
                format!("{} is a key of its list, so it must be `required` or have a `default`.", check.show(key));
            check.report(LIST_TYPE, field.get("default"), message);
        }
    }
}
