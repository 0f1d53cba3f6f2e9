//! The IR reader and the translator: accepted IR gives a module that validates.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use spvlab_spirv::Version;
use spvlab_spirv::validate::validate;
use spvlab_translate::{Options, translate};

fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    let options = match data.len() % 4 {
        0 => Options { extensions: vec!["+all".to_owned()], ..Options::default() },
        1 => Options { max_version: Some(Version::V1_0), ..Options::default() },
        _ => Options::default(),
    };
    let translation = translate(&text, &options);
    let Some(module) = translation.module else { return };
    let errors: Vec<_> =
        validate(&module, translation.environment).into_iter().filter(|it| it.is_error()).collect();
    let is_misuse =
        errors.iter().any(|error| translation.spelt_out.contains(&module.origin(error.place).span));
    assert!(errors.is_empty() || is_misuse, "invalid output: {}", errors[0].message);
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    spvlab_fuzz::mutate_text(data, size, max_size, seed)
});
