//! CustomResourceDefinitions.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kindex_fuzz::import_and_use("kind: CustomResourceDefinition\n", bytes));
