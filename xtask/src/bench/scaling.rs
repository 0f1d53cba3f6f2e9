//! spvlab beside itself: where its time goes, and how that grows with the input.

use anyhow::{Result, ensure};

use super::inputs::{self, ERRORS, Input, SHAPES, UNITS};
use super::{Bench, table};

const COUNTS: [usize; 2] = [3_000, 30_000];

pub fn stages(bench: &Bench) -> Result<()> {
    table::heading("Stages", &["input", "reading", "passes", "emission and finishing", "validation"]);
    for Input { path, label, .. } in &bench.inputs {
        let program = bench.shell.cmd(bench.release.join("examples/stages"));
        let mut cells = vec![label.clone()];
        for time in program.arg(bench.rounds.to_string()).arg(path).read()?.lines() {
            cells.push(format!("{:.2} ms", time.parse::<f64>()?));
        }
        table::row(cells);
    }
    Ok(())
}

pub fn growth(bench: &Bench) -> Result<()> {
    let [few, many] = COUNTS.map(|count| count.to_string());
    table::heading("Ten times the input", &["number of", &few, &many, "time", "memory"]);
    for (name, make) in SHAPES {
        let mut commands = Vec::new();
        for count in COUNTS {
            let input = inputs::write(&bench.folder, &format!("{name}-{count}.ll"), &make(count))?;
            commands.push(bench.translation(&input).arg("--target=spirv64v1.4"));
        }
        let costs = bench.costs(commands)?;
        let (small, large) = (costs[0], costs[1]);
        ensure!(small.succeeded() && large.succeeded(), "the modules of many {name} do not translate");
        let time = table::ratio(large.milliseconds, small.milliseconds);
        let memory = table::ratio(large.mebibytes, small.mebibytes);
        table::row([name.into(), small.to_string(), large.to_string(), time, memory]);
    }
    Ok(())
}

pub fn features(bench: &Bench) -> Result<()> {
    let columns = ["input", "`diff`", "`--print-after`", "`share`", "`open`"];
    table::heading("Other commands", &columns);
    for Input { path, label, .. } in &bench.inputs {
        let edited = inputs::write(&bench.folder, "edited.ll", &inputs::edit(&bench.shell.read_file(path)?))?;
        let share = || bench.spvlab("share").arg(path).args(["--base", "http://localhost/"]);
        let link = inputs::write(&bench.folder, "link", &share().ignore_stderr().read()?)?;
        let costs = [
            bench.cost(bench.spvlab("diff").arg(path).arg(&edited), 1)?,
            bench.cost(bench.translation(&edited).arg("--print-after"), 0)?,
            bench.cost(share(), 0)?,
            bench.cost(
                bench.spvlab("open").arg(link).arg("--force").arg("-o").arg(bench.folder.join("opened")),
                0,
            )?,
        ];
        table::row([label.clone()].into_iter().chain(costs.map(|cost| cost.to_string())));
    }
    table::heading("Many units and many errors", &["job", "spvlab"]);
    let link = bench.spvlab("link").args(inputs::units(&bench.folder)?).arg("-o").arg(bench.scratch());
    table::row([format!("translating and linking {UNITS} units"), bench.cost(link, 0)?.to_string()]);
    let refusal = bench.translation(&inputs::errors(&bench.folder)?);
    table::row([format!("a module with {ERRORS} errors"), bench.cost(refusal, 1)?.to_string()]);
    Ok(())
}
