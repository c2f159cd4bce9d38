//! Writing files so that nothing is lost: not the old file, not an input, and not what somebody else wrote.

mod atomic;
mod inputs;
mod record;

pub use atomic::{StagedFile, write_atomically};
pub use inputs::{FileId, Inputs};
pub use record::{RECORD, Record, built_files, read_record, write_record};
