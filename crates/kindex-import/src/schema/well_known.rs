//! Go types with JSON encodings of their own, which generators describe loosely or as their structs.

use kindex_graph::{Extra, Shape, Type};

use crate::origin::Origin;

pub fn correct(name: &str, origin: Origin, ty: &mut Type) {
    let (package, short) = name.rsplit_once(['.', '_']).unwrap_or(("", name));
    // Old specs name only the last part of a package.
    let is_kubernetes = package.contains("apimachinery")
        || package.contains("apiextensions")
        || ["v1", "unversioned", "intstr", "resource", "runtime"].contains(&package);
    let is_generated = matches!(origin, Origin::GoStructs | Origin::Fabric8) || package.contains("apimachinery");
    let (shape, format) = match short {
        _ if !is_kubernetes || !is_generated => (None, None),
        "Quantity" => (Some(Shape::Quantity), None),
        "IntOrString" => (Some(Shape::IntOrString), None),
        "Time" | "MicroTime" => (Some(Shape::String), Some("date-time")),
        "Duration" => (Some(Shape::String), None),
        "RawExtension" | "FieldsV1" | "JSON" | "Patch" => (Some(Shape::Any), None),
        _ if short.starts_with("JSONSchemaPropsOr") => (Some(Shape::Any), None),
        _ => (None, None),
    };
    if let Some(shape) = shape {
        let extra = if shape == Shape::Any { Extra::Preserved } else { Extra::Open };
        // Go writes an unset time as null.
        let nullable = ty.nullable || (format.is_some() && origin != Origin::GoStructs);
        *ty = Type { doc: ty.doc, format: format.map(String::from), extra, nullable, ..Type::of(shape) };
    } else if origin == Origin::GoStructs
        && name.starts_with("io.k8s.")
        && ty.shape == Shape::Object
        && ty.fields.is_empty()
        && ty.extra == Extra::Preserved
    {
        // Any other type of Kubernetes' own that lists no fields is an empty struct.
        ty.extra = Extra::Closed;
    }
}
