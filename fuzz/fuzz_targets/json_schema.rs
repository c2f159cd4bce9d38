//! JSON Schema, and with no opening also gzip, encodings and saved pages.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kindex_fuzz::import_and_use("", bytes));
