//! The Specs page.

mod add;
mod loaded;
mod offers;
mod rename;

use leptos::prelude::*;

use add::AddSpec;
pub use add::FilePicker;
use loaded::LoadedSpecs;
pub use loaded::contents;
use offers::Offers;

#[component]
pub fn SpecsPage() -> impl IntoView {
    view! {
        <div class="page specs-page">
            <div>
                <h1>"Specs"</h1>
                <p class="muted">"Your files are read in this tab and kept in this browser. Nothing is uploaded."</p>
                <AddSpec />
                <LoadedSpecs />
                <Offers heading="Catalog" note="Downloaded from GitHub when you ask." examples=false />
                <Offers heading="Examples" note="A small spec in each format that Kindex reads." examples=true />
            </div>
        </div>
    }
}
