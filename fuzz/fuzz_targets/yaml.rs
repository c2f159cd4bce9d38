//! The YAML reader: every span that it gives must be a range of its text.

#![no_main]

use kindex_yaml::Node;

fn check_spans(node: &Node, text: &str) {
    assert!(text.get(node.span.range()).is_some());
    for entry in node.entries() {
        assert!(text.get(entry.key_span.range()).is_some());
        check_spans(&entry.node, text);
    }
    node.items().iter().for_each(|item| check_spans(item, text));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for source in kindex_yaml::split(&kindex_yaml::decode(bytes)) {
        match kindex_yaml::read(source) {
            Ok(document) => check_spans(&document.root, source.text),
            Err(error) => assert!(source.text.get(error.span.range()).is_some()),
        }
    }
});
