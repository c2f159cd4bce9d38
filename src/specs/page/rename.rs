//! Giving one of the user's specs another name.

use kindex_graph::spec_file::route_name;
use leptos::ev::SubmitEvent;
use leptos::html::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::library::Origin;
use crate::route::Route;
use crate::specs::import::ImportWorker;
use crate::specs::loader::{Loader, use_loader};
use crate::specs::store::{self, Written};
use crate::ui::after_paint;

const MAX_LENGTH: usize = 80;

#[component]
pub fn RenameForm(name: String, is_shown: RwSignal<bool>) -> impl IntoView {
    let (loader, input, failure) = (use_loader(), NodeRef::<Input>::new(), RwSignal::new(None));
    let entry = untrack(|| loader.app.library.entry(&name));
    let written = entry.and_then(|entry| entry.origin.identity()?.title.clone()).unwrap_or_else(|| name.clone());
    let name = StoredValue::new(name);
    Effect::new(move || {
        if let Some(input) = input.get() {
            _ = input.focus();
            input.select();
        }
    });
    let leave = move |name: String| {
        is_shown.try_set(false);
        after_paint(move || loader.app.focus(&format!("[aria-label='Rename {name}']")));
    };
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let (name, title) = (name.get_value(), input.get_untracked().map(|input| input.value()).unwrap_or_default());
        spawn_local(async move {
            match rename(loader, &name, title.trim()).await {
                Ok(name) => leave(name),
                Err(why) => _ = failure.try_set(Some(why)),
            }
        });
    };
    view! {
        <form class="rename-spec" on:submit=submit on:keydown=move |event| if event.key() == "Escape" { leave(name.get_value()) }>
            <div class="toolbar">
                <input class="input" node_ref=input required maxlength=MAX_LENGTH spellcheck="false" aria-label="New name" value=written />
                <button class="button primary">"Save"</button>
                <button type="button" class="button" on:click=move |_| leave(name.get_value())>"Cancel"</button>
            </div>
            {move || failure.get().map(|why| view! { <p class="error" role="alert">{why}</p> })}
            <p class="muted">"Links with its present name will go on working."</p>
        </form>
    }
}

/// Gives its new name in routes.
async fn rename(loader: Loader, old: &str, title: &str) -> Result<String, String> {
    if !title.contains(char::is_alphanumeric) {
        return Err("A name needs a letter or a digit.".into());
    }
    let (library, router, name) = (loader.app.library, loader.app.router, route_name(title));
    let (turns, importer) = (loader.turn.get_value(), ImportWorker::new(library, |_| {}));
    let mut turn = turns.lock().await;
    let (entry, spec, origin) = loop {
        let listing = loader.catch_up(&mut turn, &importer).await;
        let gone = || format!("{old} has been removed.");
        let (entry, spec) = untrack(|| library.entry(old).zip(library.spec(old).ready())).ok_or_else(gone)?;
        let mut identity = entry.origin.identity().cloned().ok_or_else(gone)?;
        if name != entry.name && loader.is_taken(&name, &listing, Some(&identity)) {
            return Err(match untrack(|| library.entry(&name)).filter(|other| other.name != name) {
                Some(other) => format!("{name} is a former name of {}, and links may still use it.", other.name),
                None => format!("Another spec is named {name}."),
            });
        }
        // This tab may know the spec by another name than the store does, and links to either must keep working.
        identity.rename(&entry.name);
        identity.rename(&name);
        identity.title = Some(title.into());
        if let Origin::Unkept(_) = entry.origin {
            break (entry, spec, Origin::Unkept(identity));
        }
        let renamed = store::rename(&listing, &identity).await.map_err(|why| format!("It was not renamed: {why}."));
        if renamed? == Written::Done {
            break (entry, spec, Origin::Kept(identity));
        }
    };
    library.put(spec.named(&name, Some(title)).await, origin, Some(&entry.name));
    let route = router.route.get_untracked();
    router.replace(Route { specs: untrack(|| library.current_names(&route.specs)), ..route });
    Ok(name)
}
