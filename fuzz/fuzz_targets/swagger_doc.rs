//! Go's SwaggerDoc maps.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kindex_fuzz::import_and_use(
    "func (T) SwaggerDoc() map[string]string {\n",
    bytes
));
