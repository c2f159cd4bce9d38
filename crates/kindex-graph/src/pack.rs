//! The packed form: what a site serves and the command line embeds.
//!
//! Only the program that wrote it reads it, so it has no compatibility to keep. Users' specs are stored as given.

use crate::{Edge, Graph};

const MAGIC: &[u8] = b"kindex\0";

pub struct Packed {
    /// Enough to explore and validate.
    pub structure: Vec<u8>,
    /// The descriptions.
    pub docs: Vec<u8>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnpackError {
    #[error("it is not a packed Kindex spec")]
    NotPacked,
    #[error("the packed spec is damaged, or was written by another version of Kindex")]
    Damaged,
}

impl Graph {
    pub fn pack(&self) -> Packed {
        let texts: Vec<_> = self.docs.iter().map(|table| table.texts.get()).collect();
        Packed { structure: encode(self), docs: encode(&texts) }
    }

    /// Reads `Packed::structure`. Descriptions are empty until `attach_docs`.
    pub fn unpack(structure: &[u8]) -> Result<Graph, UnpackError> {
        let mut graph: Graph = decode(structure)?;
        let (specs, types, kinds) = (graph.specs.len(), graph.types.len(), graph.kinds.len());
        let (parameters, docs) = (graph.parameters.len(), graph.doc_count());
        let mut sound = true;
        graph.edges(&mut |edge| {
            sound &= match edge {
                Edge::Spec(id) => id.index() < specs,
                Edge::Type(id) => id.index() < types,
                Edge::Kind(id) => id.index() < kinds,
                Edge::Parameter(id) => id.index() < parameters,
                Edge::Doc(id) => id.0 <= docs,
            }
        });
        sound.then_some(graph).ok_or(UnpackError::Damaged)
    }

    /// Reads `Packed::docs`. Graphs already layered from this one get the descriptions too.
    pub fn attach_docs(&self, docs: &[u8]) -> Result<(), UnpackError> {
        let texts: Vec<Option<_>> = decode(docs)?;
        for (table, texts) in self.docs.iter().zip(texts) {
            if let Some(texts) = texts {
                table.texts.get_or_init(|| texts);
            }
        }
        Ok(())
    }
}

fn encode(value: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_extend(value, MAGIC.to_vec()).expect("the model has only sized collections")
}

fn decode<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, UnpackError> {
    let body = bytes.strip_prefix(MAGIC).ok_or(UnpackError::NotPacked)?;
    postcard::from_bytes(body).map_err(|_| UnpackError::Damaged)
}
