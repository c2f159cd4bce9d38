//! Share links: `#/SPECS/validate?text=…`. web/editor/share.ts has the text's format.

use kindex_protocol::validate::{Question, Reply};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::editor::message_of;
use super::workbench::{Notice, Workbench};
use crate::route::Page;
use crate::ui::copy_text;

const TEXT: &str = "text";
const TYPE: &str = "type";

pub async fn make_link(bench: Workbench) {
    let Some(session) = bench.session() else { return };
    // Only the worker can blank a Secret, so without it there is no link.
    let (text, blanked) = match bench.ask(Question::Shareable).await {
        Ok(Reply::Shareable { text, blanked }) => (text, blanked),
        Err(failure) => return bench.complain(format!("No link was made: {failure}.")),
        Ok(_) => return,
    };
    let route = untrack(|| {
        let ty = if bench.checked.read().kindless { bench.type_name.get() } else { String::new() };
        bench.app.route_to(Page::Validate).with_option(TYPE, &ty)
    });
    let encoded = match session.module.encode_shared(&text).await {
        Ok(encoded) => encoded.as_string().unwrap_or_default(),
        Err(error) => return bench.complain(message_of(error)),
    };
    let url = bench.app.router.url(&route.with_option(TEXT, &encoded));
    let note = match (copy_text(&url).await, blanked) {
        (true, true) => "Link copied, with Secret values blanked.",
        (true, false) => "Link copied.",
        (false, true) => "Copy this link. Its Secret values are blanked.",
        (false, false) => "Copy this link.",
    };
    bench.notice.try_set(Some(Notice::Link { url, note }));
}

/// Opens the text that the route carries, and takes it out of the URL, so that a reload keeps later edits.
pub fn open_link(bench: Workbench) {
    let route = bench.app.router.route.get();
    let (Some(session), Some(encoded)) = (bench.session(), route.option(TEXT).map(String::from)) else { return };
    bench.type_name.set(route.option(TYPE).unwrap_or_default().into());
    bench.app.router.replace(route.with_option(TEXT, "").with_option(TYPE, ""));
    spawn_local(async move {
        bench.opened(match session.module.decode_shared(&encoded).await {
            Ok(text) => session.editor.open(&text).await,
            failed => failed,
        });
    });
}
