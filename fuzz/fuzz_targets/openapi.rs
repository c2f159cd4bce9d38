//! Swagger 2 and OpenAPI 3. A later key wins, so an input can be either.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kindex_fuzz::import_and_use("swagger: \"2.0\"\n", bytes));
