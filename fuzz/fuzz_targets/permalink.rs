//! Permalinks and workspace files: what opens can be shared again, and opens the same.
#![no_main]

use spvlab_workspace::model::permalink;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Ok(workspace) = permalink::read(&String::from_utf8_lossy(data)) {
        let link =
            permalink::link("https://example.org/", &workspace).expect("a small workspace fits a link");
        assert_eq!(permalink::decode(&link).ok(), Some(workspace));
    }
});
