//! Descriptions. Nodes are made one by one, so no text of a spec is ever parsed as HTML.

mod parse;

use kindex_graph::DocId;
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::Element;

use super::browser::append;
use crate::context::use_layers;
use parse::Piece;

/// A description in the open specs. It fills in when the descriptions arrive.
#[component]
pub fn Description(doc: DocId) -> impl IntoView {
    let layers = use_layers();
    move || view! { <Markdown text=layers.doc(doc) /> }
}

#[component]
pub fn Markdown(#[prop(into)] text: String) -> impl IntoView {
    let holder = NodeRef::<Div>::new();
    holder.on_load(move |holder| _ = fill(&text, &holder));
    view! { <div class="markdown" node_ref=holder></div> }
}

fn fill(text: &str, holder: &Element) -> Result<(), JsValue> {
    holder.set_text_content(None);
    let mut parent = holder.clone();
    for piece in parse::pieces(text) {
        match piece {
            Piece::Open(name) => parent = append(&parent, name)?,
            Piece::OpenLink(url) => {
                parent = append(&parent, "a")?;
                for (name, value) in [("href", &*url), ("target", "_blank"), ("rel", "noopener noreferrer")] {
                    parent.set_attribute(name, value)?;
                }
            }
            Piece::Close => parent = parent.parent_element().unwrap_or(parent),
            Piece::Text(text) => parent.append_with_str_1(&text)?,
        }
    }
    Ok(())
}
