//! Starts the measurements that are written in TypeScript: `benches/node.ts` and `benches/page.ts`.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::json;
use xshell::{Cmd, cmd};

use super::inputs::{self, ERRORS, Input, UNITS};
use super::{Bench, committed, races, table};
use crate::tools;

/// The page's targets are for the smallest input and for one of this size.
const LARGE_UNIT_BYTES: u64 = 1_000_000;

/// An input as the scripts take it.
#[derive(Serialize)]
struct Unit<'a> {
    label: &'a str,
    path: &'a PathBuf,
    /// See [`inputs::edit`].
    edited: PathBuf,
}

/// Milliseconds of processor time for each call of the API.
#[derive(Deserialize)]
struct ApiTimes {
    translate: f64,
    diff: f64,
    share: f64,
    open: f64,
}

fn unit<'a>(bench: &Bench, input: &'a Input) -> Result<Unit<'a>> {
    let text = inputs::edit(&bench.shell.read_file(&input.path)?);
    let edited = inputs::write(&bench.folder, &format!("edited-{}.ll", input.bytes), &text)?;
    Ok(Unit { label: &input.label, path: &input.path, edited })
}

fn bundle(bench: &Bench) -> Result<()> {
    tools::require_npm_packages(bench.shell)?;
    Ok(cmd!(bench.shell, "npm run --silent bundle-benches").quiet().run()?)
}

fn script<'a>(bench: &Bench<'a>, name: &str, request: serde_json::Value) -> Cmd<'a> {
    let (rounds, request) = (bench.rounds.to_string(), request.to_string());
    cmd!(bench.shell, "node node_modules/.cache/benches/{name}.mjs {rounds} {request}").quiet()
}

pub fn node(bench: &Bench) -> Result<()> {
    bundle(bench)?;
    let translator = bench.peers.translator_name();
    let columns =
        ["input", "`translate`", translator, "faster", "`diff`", "`makePermalink`", "`readPermalink`"];
    table::heading("The JavaScript API in Node", &columns);
    for input in &bench.inputs {
        let answer = script(bench, "node", json!({ "unit": unit(bench, input)? })).read()?;
        let ApiTimes { translate, diff, share, open } = serde_json::from_str(&answer)?;
        let peer = bench.costs(Vec::from_iter(bench.translator_on(&input.path)?))?.pop();
        let ratio =
            peer.filter(|peer| peer.succeeded()).map(|peer| table::ratio(peer.milliseconds, translate));
        let [translate, diff, share, open] = [translate, diff, share, open].map(table::milliseconds);
        let label = input.label.clone();
        table::row([label, translate, races::outcome(peer), ratio.unwrap_or_default(), diff, share, open]);
    }
    table::heading("Many units and many errors in Node", &["job", "time"]);
    let jobs = [
        (format!("translating and linking {UNITS} units"), json!({ "units": inputs::units(&bench.folder)? })),
        (format!("a module with {ERRORS} errors"), json!({ "errors": inputs::errors(&bench.folder)? })),
    ];
    for (label, request) in jobs {
        table::row([label, table::milliseconds(script(bench, "node", request).read()?.parse()?)]);
    }
    Ok(())
}

pub fn page(bench: &Bench) -> Result<()> {
    tools::CHROMIUM.require(bench.shell)?;
    bundle(bench)?;
    let large = bench.inputs.iter().skip(1).min_by_key(|input| input.bytes.abs_diff(LARGE_UNIT_BYTES));
    let chosen = bench.inputs.first().into_iter().chain(large);
    let request = json!({
        "inputs": chosen.map(|input| unit(bench, input)).collect::<Result<Vec<_>>>()?,
        "units": inputs::units(&bench.folder)?,
        "errors": inputs::errors(&bench.folder)?,
        "kernel": bench.inputs.first().map(|input| &input.path),
        "shader": committed("shaders/loop-forms.ll"),
    });
    Ok(script(bench, "page", request).run()?)
}
