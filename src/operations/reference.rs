//! What an operation takes and returns.

use kindex_graph::{Body, Content, Graph, Operation, Parameter, Response};
use kindex_reference::{constraint_phrases, label, to_yaml};
use leptos::prelude::*;

use crate::context::use_layers;
use crate::explore::LocalTree;
use crate::ui::{Badge, Description, TypeLink, Yaml, badges, list_section, section};

pub fn parameters(graph: &Graph, operation: &Operation) -> AnyView {
    let mut all: Vec<_> = operation.parameters.iter().map(|&id| &graph[id]).collect();
    // The path's are what every call needs.
    all.sort_by_key(|one| one.location != "path");
    list_section("Parameters", "entries", all.into_iter().map(|one| parameter(graph, one)).collect())
}

fn parameter(graph: &Graph, parameter: &Parameter) -> AnyView {
    let ty = &graph[parameter.ty];
    let marks = badges([
        Some(Badge::plain(format!("in {}", parameter.location))),
        parameter.required.then(|| Badge::toned("required", "error")),
        parameter.deprecated.then(|| Badge::toned("deprecated", "warning")),
        ty.default.as_ref().map(|value| Badge::plain(format!("default {}", value.bare()))),
    ]);
    let values: Vec<_> = graph[graph.element(parameter.ty)].values.iter().map(|value| value.bare()).collect();
    let mut limits = constraint_phrases(graph, parameter.ty);
    limits.extend((!values.is_empty()).then(|| format!("one of {}", values.join(", "))));
    view! {
        <p class="toolbar"><code>{parameter.name.clone()}</code> <TypeLink ty=parameter.ty /> {marks}</p>
        <Description doc=parameter.doc />
        {(!limits.is_empty()).then(|| view! { <p class="muted">{limits.join("; ")}</p> })}
    }
    .into_any()
}

pub fn body(body: &Body) -> AnyView {
    let title = if body.required { "Request body" } else { "Request body (optional)" };
    section(title, view! { <Description doc=body.doc /> {body.content.iter().map(content).collect_view()} })
}

pub fn responses(operation: &Operation) -> AnyView {
    list_section("Responses", "entries", operation.responses.iter().map(response).collect())
}

fn response(response: &Response) -> AnyView {
    let class = match response.status.as_bytes().first() {
        Some(b'2') => "success",
        Some(b'4' | b'5') => "error",
        _ => "",
    };
    view! {
        <div class="response"><code class=class>{response.status.clone()}</code> <Description doc=response.doc /></div>
        {response.content.iter().map(content).collect_view()}
    }
    .into_any()
}

/// A named schema is a link. One without a name has no page, so its fields are shown here.
fn content(content: &Content) -> AnyView {
    let layers = use_layers();
    let unnamed = content.ty.filter(|&ty| label(&layers, ty).link.is_none());
    view! {
        <p class="toolbar">
            {content.ty.map(|ty| view! { <TypeLink ty /> })}
            <span class="media-types muted">{content.media_types.clone()}</span>
        </p>
        {unnamed.map(|ty| view! { <LocalTree ty /> })}
        {content.example.as_ref().map(|example| view! { <Yaml text=to_yaml(&example.to_value()) /> })}
    }
    .into_any()
}

pub fn security(graph: &Graph, operation: &Operation) -> AnyView {
    let scheme = |(name, scopes): &(String, Vec<String>)| {
        let known = graph[operation.spec].security_schemes.iter().find(|scheme| scheme.name == *name);
        view! {
            <p class="toolbar">
                <code>{name.clone()}</code>
                <span class="muted">{known.map(|scheme| scheme.summary.clone())}</span>
                {badges(scopes.iter().map(|scope| Some(Badge::plain(scope))))}
            </p>
            {known.map(|scheme| view! { <Description doc=scheme.doc /> })}
        }
    };
    let alternatives = operation.security.iter().map(|together| match together.as_slice() {
        [] => "No credentials".into_any(),
        schemes => schemes.iter().map(scheme).collect_view().into_any(),
    });
    let title = if operation.security.len() > 1 { "Security: any one of" } else { "Security" };
    list_section(title, "entries", alternatives.collect())
}
