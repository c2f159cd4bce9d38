//! Choosing what is compared with what.

use leptos::prelude::*;

/// Two lists of the same `choices`, each a name and its title, and a button that swaps them.
#[component]
pub fn Sides(
    choices: Vec<(String, String)>,
    chosen: Memo<[String; 2]>,
    choose: Callback<[String; 2]>,
) -> impl IntoView {
    let list = |side: usize, label: &'static str| {
        let option = |(name, title): &(String, String)| {
            let own = name.clone();
            view! { <option value=name.clone() prop:selected=move || chosen.read()[side] == own>{title.clone()}</option> }
        };
        let change = move |event| {
            let mut sides = chosen.get();
            sides[side] = event_target_value(&event);
            choose.run(sides);
        };
        view! { <select class="input" aria-label=label on:change=change>{choices.iter().map(option).collect_view()}</select> }
    };
    let swap = move |_| {
        let [old, new] = chosen.get();
        choose.run([new, old]);
    };
    view! {
        <div class="toolbar sides">
            {list(0, "Old")} <span class="muted" aria-hidden="true">"→"</span> {list(1, "New")}
            <button type="button" class="button" on:click=swap>"Swap"</button>
        </div>
    }
}
