//! The least value of a type: its required fields, and whatever its constraints add.

use kindex_graph::{Constraint, Extra, Field, FieldRef, Graph, Role, Root, Shape, TypeId};
use serde_json::{Map, Value, json};

use super::demands::Demands;
use super::judge::Judge;
use super::{scalar, seeds};

/// Required fields may recur for ever, or multiply.
const MAX_DEPTH: usize = 24;
const MAX_VALUES: usize = 5000;
const MAX_ITEMS: u64 = 20;

pub(super) struct Generator<'g> {
    pub graph: &'g Graph,
    pub judge: Judge<'g>,
    /// What could not be satisfied.
    pub needs: Vec<String>,
    /// The steps to the value being made, each with its dot or brackets.
    path: Vec<String>,
    /// Which item of a list is being made, so that items differ.
    pub variant: usize,
    made: usize,
}

impl<'g> Generator<'g> {
    pub fn new(graph: &'g Graph, judge: Judge<'g>) -> Self {
        Self { graph, judge, needs: Vec::new(), path: Vec::new(), variant: 0, made: 0 }
    }

    pub fn root(graph: &'g Graph, root: Root, judge: Judge<'g>) -> (Value, Vec<String>) {
        let mut generator = Self::new(graph, judge);
        let Root::Kind(kind) = root else {
            return (generator.value(root.ty(graph), root.name(graph), None), generator.needs);
        };
        let (gvk, ty) = (&graph[kind].gvk, graph[kind].ty);
        let mut seed = json!({"apiVersion": gvk.api_version(), "kind": gvk.kind, "metadata": {"name": "example"}});
        if graph[kind].custom.is_none() && gvk.kind.ends_with("Review") {
            // A review is a question. It is not stored, and may not have a name.
            seed["metadata"] = Value::Null;
        }
        let item = graph[ty].field("items").and_then(|items| graph.kind_of(graph.element(items.ty)));
        if let Some(item) = item.filter(|&item| graph[kind].role == Role::List && graph[item].role != Role::List) {
            let (item, needs) = Self::root(graph, Root::Kind(item), judge);
            return (json!({"apiVersion": gvk.api_version(), "kind": gvk.kind, "items": [item]}), needs);
        }
        if let Some(known) = seeds::seed(graph, ty) {
            overlay(&mut seed, known);
        }
        if graph[ty].field("spec").is_some() && seed.get("spec").is_none() {
            seed["spec"] = json!({});
        }
        let made = generator.value(ty, &gvk.kind, Some(&seed));
        // A schema may leave these two out, and an empty `spec` is noise unless it is demanded.
        let mut manifest = json!({"apiVersion": gvk.api_version(), "kind": gvk.kind});
        if made.get("metadata").is_some() {
            // Its place is third, before whatever the kind's seed names.
            manifest["metadata"] = Value::Null;
        }
        overlay(&mut manifest, &made);
        let is_needless = |spec: &Field| !spec.required && graph[kind].custom.is_none() && made["spec"] == json!({});
        if let (true, Some(map)) = (graph[ty].field("spec").is_some_and(is_needless), manifest.as_object_mut()) {
            map.shift_remove("spec");
        }
        (manifest, generator.needs)
    }

    /// A value that shows what a field is for: its seed, its default, or else one with an element in each list and map.
    pub fn illustration(&mut self, id: FieldRef, seed: Option<&Value>) -> Value {
        let (graph, field) = (self.graph, &self.graph[id]);
        let own_seed = || seeds::seed(graph, id.owner)?.get(&field.name).filter(|seed| !seed.is_null());
        match (seed.or_else(own_seed).or_else(|| seeds::sample(graph, id)), &field.default) {
            (Some(seed), _) => self.value(field.ty, &field.name, Some(seed)),
            (_, Some(default)) => default.to_value(),
            // The keys of such a map are names of resources, which a server checks.
            _ if matches!(graph[field.ty].extra, Extra::Typed(values) if graph[values].shape == Shape::Quantity) => {
                let is_volume = graph[id.owner].short_name().is_some_and(|name| name.contains("Volume"));
                let resource = if is_volume { "storage" } else { "memory" };
                json!({ resource: "1Gi" })
            }
            _ => super::fragment::held_by(graph, field.ty, self.value(graph.element(field.ty), &field.name, None)),
        }
    }

    /// `seed` is what the value should say where its type allows.
    pub fn value(&mut self, ty: TypeId, name: &str, seed: Option<&Value>) -> Value {
        self.made += 1;
        if self.path.len() > MAX_DEPTH || self.made > MAX_VALUES {
            if self.needs.len() < 10 {
                self.need("a value; its required fields never end");
            }
            return Value::Null;
        }
        let mut merged = seeds::seed(self.graph, ty).cloned();
        if let Some(seed) = seed {
            overlay(merged.get_or_insert_default(), seed);
        }
        let demands = Demands::of(self.graph, ty);
        let mut value = match demands.shape() {
            _ if merged.is_none() && !demands.values().is_empty() => {
                demands.values()[self.variant % demands.values().len()].to_value()
            }
            Shape::Object => self.object(&demands, merged.as_ref()),
            Shape::Array => self.list(&demands, name, merged.as_ref()),
            Shape::Any | Shape::Unknown => merged.unwrap_or_else(|| json!({})),
            _ => scalar::make(self, &demands, name, merged.as_ref()),
        };
        self.repair(&demands, &mut value);
        value
    }

    /// Makes the value of a key of an object.
    pub fn member(&mut self, demands: &Demands, key: &str, seed: Option<&Value>) -> Value {
        let fields = demands.fields(key);
        let extra = demands.types.iter().find_map(|&ty| match self.graph[ty].extra {
            Extra::Typed(values) => Some(values),
            _ => None,
        });
        self.path.push(format!(".{key}"));
        let mut value =
            seed.cloned().or_else(|| fields.iter().find_map(|field| Some(field.default.as_ref()?.to_value())));
        // Each part that has the field has its say in turn.
        for ty in fields.iter().map(|field| field.ty).chain(extra.filter(|_| fields.is_empty())) {
            let made = self.value(ty, key, value.as_ref());
            match &mut value {
                Some(earlier) if fields.first().is_some_and(|first| first.ty != ty) => overlay(earlier, &made),
                _ => value = Some(made),
            }
        }
        self.path.pop();
        value.unwrap_or_else(|| json!("example"))
    }

    fn object(&mut self, demands: &Demands, seed: Option<&Value>) -> Value {
        let graph = self.graph;
        let types = || demands.types.iter().map(|&ty| &graph[ty]);
        let mut seed = seed.and_then(Value::as_object).cloned().unwrap_or_default();
        let is_embedded = types().any(|ty| ty.embedded_resource);
        if is_embedded && seed.is_empty() {
            seed.insert("apiVersion".into(), json!("v1"));
            seed.insert("kind".into(), json!("ConfigMap"));
        }
        let mut least = 0;
        let mut keys: Vec<&str> =
            types().flat_map(|ty| &ty.fields).filter(|f| f.required && !f.read_only).map(|f| &*f.name).collect();
        for constraint in demands.constraints() {
            match constraint {
                Constraint::Required(required) => keys.extend(required.iter().map(String::as_str)),
                Constraint::MinProperties(count) => least = least.max(*count.min(&MAX_ITEMS) as usize),
                Constraint::Discriminator { field, mapping } => {
                    let chosen = mapping.iter().find(|(_, ty)| demands.types.contains(ty));
                    seed.extend(chosen.map(|(tag, _)| (field.clone(), json!(tag))));
                }
                _ => {}
            }
        }
        let is_free = is_embedded || types().all(|ty| ty.fields.is_empty());
        let mut object = Map::new();
        for (key, seed) in seed.iter().filter(|(_, seed)| !seed.is_null()) {
            if is_free || !demands.fields(key).is_empty() || key == "metadata" && self.path.is_empty() {
                object.insert(key.clone(), self.member(demands, key, Some(seed)));
            }
        }
        let required = keys.len();
        keys.extend(types().flat_map(|ty| &ty.fields).map(|field| &*field.name));
        let invented: Vec<String> = (1..=least).map(|number| format!("key{number}")).collect();
        for (at, key) in keys.into_iter().chain(invented.iter().map(String::as_str)).enumerate() {
            if (at < required || object.len() < least) && !object.contains_key(key) {
                object.insert(key.into(), self.member(demands, key, None));
            }
        }
        Value::Object(object)
    }

    fn list(&mut self, demands: &Demands, name: &str, seed: Option<&Value>) -> Value {
        let seeds = seed.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        let (mut count, mut types) = (seeds.len().max(1) as u64, Vec::new());
        for constraint in demands.constraints() {
            match constraint {
                Constraint::MinItems(least) => count = count.max(*least),
                Constraint::MaxItems(most) => count = count.min(*most),
                Constraint::PrefixItems(first) => types.extend(first),
                Constraint::Contains { ty, .. } => types.push(*ty),
                _ => {}
            }
        }
        if count > MAX_ITEMS {
            self.need(&format!("at least {count} items"));
        }
        let items = demands.items();
        let outer = self.variant;
        let mut list = Vec::new();
        for at in 0..types.len().max(count.min(MAX_ITEMS) as usize) {
            self.variant = at;
            self.path.push(format!("[{at}]"));
            let ty = types.get(at).copied().or(items);
            list.push(ty.map_or_else(|| json!("example"), |ty| self.value(ty, name, seeds.get(at))));
            self.path.pop();
        }
        self.variant = outer;
        Value::Array(list)
    }

    /// Notes that the value being made lacks something.
    pub fn need(&mut self, what: &str) {
        let path = self.path.concat();
        let need = format!("{}: {what}", if path.is_empty() { "the object" } else { path.trim_start_matches('.') });
        if !self.needs.contains(&need) {
            self.needs.push(need);
        }
    }
}

/// Lays one value over another, objects key by key.
pub(super) fn overlay(under: &mut Value, over: &Value) {
    match (under, over) {
        (Value::Object(under), Value::Object(over)) => {
            over.iter().for_each(|(key, over)| overlay(under.entry(key).or_insert(Value::Null), over));
        }
        (under, over) => *under = over.clone(),
    }
}
