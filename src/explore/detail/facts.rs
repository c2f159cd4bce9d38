//! What a type demands of a value.

use kindex_graph::{CelRule, Constraint, Graph, Literal, Type, TypeId};
use kindex_reference::{constraint_phrases, label};
use leptos::prelude::*;

use crate::context::use_layers;
use crate::ui::{TypeLink, Yaml, list_section, section};

#[component]
pub fn TypeFacts(ty: TypeId) -> impl IntoView {
    let layers = use_layers();
    let mut types = vec![&layers[ty]];
    types.extend(Some(layers.element(ty)).filter(|&element| element != ty).map(|element| &layers[element]));
    let each = |part: fn(&Type) -> Vec<AnyView>| types.iter().flat_map(|ty| part(ty)).collect::<Vec<_>>();
    let phrases = constraint_phrases(&layers, ty).into_iter().map(IntoAny::into_any);
    let examples = each(|ty| ty.examples.iter().map(example).collect());
    vec![
        list_section("Values", "card literals", each(|ty| ty.values.iter().map(literal).collect())),
        list_section("Default", "card literals", each(|ty| ty.default.iter().map(literal).collect())),
        list_section("Constraints", "bullets", phrases.collect()),
        types
            .iter()
            .flat_map(|ty| &ty.constraints)
            .map(|constraint| branches(&layers, constraint))
            .collect_view()
            .into_any(),
        list_section("Rules", "rules", each(|ty| ty.rules.iter().map(rule).collect())),
        (!examples.is_empty()).then(|| section("Examples", examples)).into_any(),
    ]
}

fn literal(value: &Literal) -> AnyView {
    value.bare().to_owned().into_any()
}

fn example(value: &Literal) -> AnyView {
    view! { <Yaml text=kindex_reference::to_yaml(&value.to_value()) /> }.into_any()
}

fn rule(rule: &CelRule) -> AnyView {
    let computed = rule.message_expression.clone().map(|expression| view! { <code class="muted">{expression}</code> });
    view! { <p>{rule.message.clone()} {computed}</p> <pre class="card">{rule.rule.trim().to_owned()}</pre> }.into_any()
}

/// Links to the named types that a keyword combines. The phrases describe those without a name.
fn branches(graph: &Graph, constraint: &Constraint) -> AnyView {
    let (title, types) = match constraint {
        Constraint::OneOf(types) => ("One of", types),
        Constraint::AnyOf(types) => ("Any of", types),
        Constraint::AllOf(types) => ("All of", types),
        Constraint::Discriminator { field, mapping } => {
            let choice = |(value, ty): &(String, TypeId)| {
                view! { <code>{format!("{field}: {value}")}</code> " → " <TypeLink ty=*ty /> }.into_any()
            };
            return list_section("Discriminator", "", mapping.iter().map(choice).collect());
        }
        _ => return ().into_any(),
    };
    let has_link = types.iter().any(|&ty| label(graph, ty).link.is_some());
    list_section(title, "", types.iter().filter(|_| has_link).map(|&ty| view! { <TypeLink ty /> }.into_any()).collect())
}
