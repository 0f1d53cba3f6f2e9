//! Permalinks and workspace files: round trips, the links of released formats, and damage.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use fastrand::Rng;
use serde_json::Value;
use spvlab_model::permalink::{self, Error};
use spvlab_model::{Unit, Workspace};

fn random_text(random: &mut Rng) -> String {
    let pieces = ["ret void", "\n", "\r\n", "\"", "\\", "`", "#", "\0", "é", "🦀", "\u{feff}", " "];
    (0..random.usize(..40)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}

fn random_workspace(random: &mut Rng) -> Workspace {
    let mut workspace =
        Workspace { title: random_text(random), note: random_text(random), ..Workspace::default() };
    for _ in 0..random.usize(..4) {
        let noise = (0..random.usize(..60)).map(|_| random.u8(..)).collect();
        let bytes = if random.bool() { noise } else { random_text(random).into_bytes() };
        workspace.units.push(Unit::from_file(random_text(random), bytes));
    }
    workspace.options.target = random.bool().then(|| random_text(random));
    workspace.options.allow_unknown_intrinsics = random.bool().then(Vec::new);
    workspace.link.strict = random.bool();
    workspace.layout.filters.raw_ids = random.bool();
    workspace
}

fn sample_link() -> String {
    permalink::encode(&random_workspace(&mut Rng::with_seed(3))).unwrap()
}

#[test]
fn links_and_files_give_back_the_workspace() {
    let mut random = Rng::with_seed(1);
    for _ in 0..100 {
        let workspace = random_workspace(&mut random);
        let link = permalink::link("https://example.org/#old", &workspace).unwrap();
        assert_eq!(permalink::decode(&link).as_ref(), Ok(&workspace));
        let file = permalink::to_file(&workspace);
        assert!(permalink::is_workspace_file(&file));
        assert_eq!(permalink::from_file(&file), Ok(workspace));
    }
}

#[test]
fn a_file_may_have_its_members_in_any_order() {
    assert_eq!(permalink::read(r#"{"workspace": {}, "spvlab": 1}"#), Ok(Workspace::default()));
}

#[test]
fn a_wrapped_or_quoted_link_opens() {
    let link = sample_link();
    let mailed = format!("(see <https://example.org/#{}\r\n  {}>).", &link[..40], &link[40..]);
    assert_eq!(permalink::decode(&mailed), Ok(permalink::decode(&link).unwrap()));
}

#[test]
fn every_prefix_is_reported_as_cut_off() {
    let link = sample_link();
    for length in "v1.".len()..link.len() - ".end".len() {
        assert_eq!(permalink::decode(&link[..length]), Err(Error::CutOff), "{length}");
    }
}

#[test]
fn a_changed_link_is_damaged_or_means_the_same() {
    let link = sample_link();
    let mut random = Rng::with_seed(2);
    for _ in 0..500 {
        let at = random.usize("v1.".len()..link.len() - ".end".len());
        let mut changed = link.clone();
        changed.replace_range(at..=at, ["", "A", "_", "%", ".", "é", "xy"][random.usize(..7)]);
        let result = permalink::decode(&changed);
        assert!(result == Err(Error::Damaged) || result == permalink::decode(&link), "{changed}: {result:?}");
    }
}

#[test]
fn other_causes_are_told_apart() {
    let holding = |json: &[u8]| {
        format!(
            "v1.{}.end",
            BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(json, 1))
        )
    };
    assert_eq!(permalink::decode("https://example.org/#installing"), Err(Error::NotAPermalink));
    assert_eq!(permalink::decode("#v2.anything"), Err(Error::NewerVersion(2)));
    assert_eq!(permalink::from_file(r#"{"spvlab": 7, "workspace": 1}"#), Err(Error::NewerVersion(7)));
    assert!(matches!(permalink::decode(&holding(br#"{"units": 1}"#)), Err(Error::NotAWorkspace(_))));
}

#[test]
fn decompression_stops_at_the_limit() {
    // A megabyte of spaces as a block that is not the last, repeated: compressing it all would be slow.
    let mut compressor = miniz_oxide::deflate::core::CompressorOxide::default();
    let mut block = vec![0; 4096];
    let (spaces, flush) = (vec![b' '; 1 << 20], miniz_oxide::MZFlush::Full);
    let written =
        miniz_oxide::deflate::stream::deflate(&mut compressor, &spaces, &mut block, flush).bytes_written;
    let (header, block) = block[..written].split_at(2);
    let bomb = [header, &block.repeat((permalink::MAX_WORKSPACE_BYTES >> 20) + 1)].concat();
    assert_eq!(
        permalink::decode(&format!("v1.{}.end", BASE64_URL_SAFE_NO_PAD.encode(bomb))),
        Err(Error::TooLarge)
    );
}

/// Whether `whole` has every value that `part` has, in the same place.
fn contains(whole: &Value, part: &Value) -> bool {
    match part {
        Value::Object(members) => members.iter().all(|(key, value)| contains(&whole[key], value)),
        _ => whole == part,
    }
}

/// The files in `tests/links` never change: people hold links like them.
#[test]
fn format_1_opens_with_nothing_lost() {
    let file = include_str!("../links/v1.spvlab.json");
    let workspace = permalink::read(include_str!("../links/v1.txt")).unwrap();
    assert_eq!(permalink::read(file).as_ref(), Ok(&workspace));
    let [today, released] =
        [&permalink::to_file(&workspace), file].map(|text| text.parse::<Value>().unwrap());
    assert!(contains(&today["workspace"], &released["workspace"]), "{today:#}");
}
