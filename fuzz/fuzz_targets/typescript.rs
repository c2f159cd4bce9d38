//! TypeScript definitions, as source or as a documentation page.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kindex_fuzz::import_and_use("export interface definitions", bytes));
