//! A file or a stream, read in blocks of whole documents so that it is never in memory at once.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use kindex_yaml::{Position, Source};
use tempfile::SpooledTempFile;

const BLOCK_BYTES: usize = 32 << 10;
/// The rest of a longer stream waits in a temporary file that has no name.
const STREAM_BYTES_IN_MEMORY: usize = 4 << 20;

pub struct Input {
    /// As it is shown.
    pub name: String,
    path: Option<PathBuf>,
    /// A stream is copied as it is read, because late CRDs and excerpts need its text again.
    copy: Option<Box<Mutex<SpooledTempFile>>>,
}

pub struct Block {
    text: String,
    offset: usize,
    start: Position,
}

impl Input {
    pub fn standard() -> Self {
        Self { name: "stdin".into(), path: None, ..Self::at(Path::new(""), false) }
    }

    /// What is not a regular file, such as `<(helm template .)`, can be read only once.
    pub fn at(path: &Path, regular: bool) -> Self {
        let copy = (!regular).then(|| Box::new(Mutex::new(SpooledTempFile::new(STREAM_BYTES_IN_MEMORY))));
        Self { name: path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"), path: Some(path.into()), copy }
    }

    /// The path of a regular file.
    pub fn file(&self) -> Option<&Path> {
        self.path.as_deref().filter(|_| self.copy.is_none())
    }

    pub fn read(&self) -> io::Result<Blocks<'_>> {
        let reader: Box<dyn Read + Send> = match &self.path {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(io::stdin()),
        };
        Ok(Blocks::new(match &self.copy {
            Some(copy) => Box::new(Copying(reader, Shared(copy))),
            None => reader,
        }))
    }

    pub fn read_again(&self) -> io::Result<Blocks<'_>> {
        let Some(copy) = &self.copy else { return self.read() };
        Shared(copy).with(Seek::rewind)?;
        Ok(Blocks::new(Box::new(Shared(copy))))
    }
}

impl Block {
    /// Its documents, placed in the whole input.
    pub fn sources(&self) -> impl Iterator<Item = Source<'_>> {
        kindex_yaml::split(&self.text).map(|source| Source {
            offset: self.offset + source.offset,
            start: source.start.from_origin(self.start),
            ..source
        })
    }
}

pub struct Blocks<'a> {
    /// Gone at the end of the input.
    reader: Option<Box<dyn Read + Send + 'a>>,
    unfinished: Vec<u8>,
    offset: usize,
    start: Position,
}

impl<'a> Blocks<'a> {
    fn new(reader: Box<dyn Read + Send + 'a>) -> Self {
        Self { reader: Some(reader), unfinished: Vec::new(), offset: 0, start: Position::START }
    }

    pub fn is_finished(&self) -> bool {
        self.reader.is_none()
    }

    /// Reads on until some documents are whole, and says where they end.
    fn fill(&mut self) -> io::Result<usize> {
        while let Some(mut reader) = self.reader.take() {
            // Doubling keeps the search linear in a long document.
            let wanted = BLOCK_BYTES.max(self.unfinished.len());
            self.unfinished.reserve(wanted);
            if reader.by_ref().take(wanted as u64).read_to_end(&mut self.unfinished)? == wanted {
                self.reader = Some(reader);
                if let Some(end) =
                    kindex_yaml::last_separator(&self.unfinished).or_else(|| last_json_object(&self.unfinished))
                {
                    return Ok(end);
                }
            }
        }
        Ok(self.unfinished.len())
    }
}

impl Iterator for Blocks<'_> {
    type Item = io::Result<Block>;

    fn next(&mut self) -> Option<io::Result<Block>> {
        let end = match self.fill() {
            Ok(0) => return None,
            Ok(end) => end,
            Err(error) => {
                self.unfinished.clear();
                return Some(Err(error));
            }
        };
        let text = kindex_yaml::decode(&self.unfinished[..end]).into_owned();
        self.unfinished.drain(..end);
        let block = Block { offset: self.offset, start: self.start, text };
        (self.offset, self.start) = (block.offset + block.text.len(), block.start.after(&block.text));
        Some(Ok(block))
    }
}

/// Where the last, perhaps unfinished, object starts in a stream of JSON objects.
fn last_json_object(bytes: &[u8]) -> Option<usize> {
    let text = bytes.utf8_chunks().next()?.valid();
    kindex_yaml::split(text).last().map(|source| source.offset).filter(|&offset| offset > 0)
}

struct Shared<'a>(&'a Mutex<SpooledTempFile>);

impl Shared<'_> {
    fn with<T>(&self, action: impl FnOnce(&mut SpooledTempFile) -> T) -> T {
        action(&mut self.0.lock().expect("reading does not panic"))
    }
}

impl Read for Shared<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with(|copy| copy.read(buffer))
    }
}

struct Copying<'a>(Box<dyn Read + Send>, Shared<'a>);

impl Read for Copying<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        let copied = self.1.with(|copy| copy.write_all(&buffer[..length]));
        copied.map_err(|error| io::Error::other(format!("a long stream needs a temporary file: {error}")))?;
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn described(source: Source) -> (String, usize, Position, bool) {
        (source.text.into(), source.offset, source.start, source.json)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn blocks_hold_the_documents_of_the_whole_text(
            objects in prop::collection::vec((0..9000_usize, prop::sample::select(&["", " ", "\n", "\r\n"][..])), 0..12),
            documents in prop::collection::vec(0..25_000_usize, 0..6),
        ) {
            let json = objects.iter().map(|(length, gap)| format!("{{\"a\": \"{}\"}}{gap}", "é".repeat(*length)));
            let yaml = documents.iter().map(|length| format!("\n--- # note\r\nb: {}", "é".repeat(*length)));
            let text: String = json.chain(yaml).collect();
            let blocks: Vec<_> = Blocks::new(Box::new(text.as_bytes())).map(Result::unwrap).collect();
            let streamed: Vec<_> = blocks.iter().flat_map(Block::sources).map(described).collect();
            prop_assert!(streamed == Vec::from_iter(kindex_yaml::split(&text).map(described)));
        }
    }
}
