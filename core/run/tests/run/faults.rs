//! Each kind of undefined behaviour is found, and its correct twin gets no report.

use spvlab_diagnostics::Severity;
use spvlab_run::run;

use crate::kernel::{Kernel, cases, dispatch};

const CASES: &str = include_str!("../data/faults.txt");

/// Takes the first or the second part of each `{fault|remedy}`.
fn choose(lines: &str, part: usize) -> String {
    let pieces = lines.split(['{', '}']).enumerate();
    pieces
        .map(|(index, piece)| if index % 2 == 0 { piece } else { piece.split('|').nth(part).unwrap() })
        .collect()
}

#[test]
fn each_fault_is_reported_on_its_line() {
    for (title, lines) in cases(CASES) {
        let kernel = Kernel::new(&choose(lines, 0));
        let reports = run(&kernel.module, &dispatch()).reports;
        for report in &reports {
            let mark = if report.severity == Severity::Error { "; error: " } else { "; warning: " };
            let expected = kernel.line(report.place).split_once(mark);
            assert!(expected.is_some_and(|(_, text)| report.message.contains(text)), "{title}: {report:?}");
        }
        assert_eq!(reports.len(), lines.matches(" ; ").count(), "{title}: {reports:?}");
    }
}

#[test]
fn each_correct_twin_is_silent() {
    for (title, lines) in cases(CASES) {
        assert_eq!(run(&Kernel::new(&choose(lines, 1)).module, &dispatch()).reports, [], "{title}");
    }
}

#[test]
fn a_report_has_the_invocation_the_calls_and_the_rival() {
    let kernel = Kernel::new(
        "%stores = OpTypeFunction %void %global %u32
         %put = OpFunction %void None %stores
         %where = OpFunctionParameter %global
         %what = OpFunctionParameter %u32
         %start = OpLabel
         OpStore %where %what
         OpReturn
         OpFunctionEnd
         %half = OpUDiv %u32 %id %u32_6
         %at = OpPtrAccessChain %global %out %half
         %before = OpLoad %u32 %at
         %nothing = OpFunctionCall %void %put %at %id",
    );
    let reports = run(&kernel.module, &dispatch()).reports;
    let report = reports.iter().find(|report| kernel.line(report.place).starts_with("OpStore")).unwrap();
    let labels: Vec<_> =
        report.labels.iter().map(|label| (&*label.message, kernel.line(label.place))).collect();
    assert_eq!(labels[0], ("the other read, in invocation 0 of work-group 0", "%before = OpLoad %u32 %at"));
    assert_eq!(labels[1], ("called from here", "%nothing = OpFunctionCall %void %put %at %id"));
    assert_eq!(report.notes, ["in invocation 1 of work-group 0", "it happened 5 more times"]);
}

#[test]
fn what_cannot_run_is_refused_before_it_starts() {
    let refusal = |lines| {
        let outcome = run(&Kernel::new(lines).module, &dispatch());
        assert!(outcome.buffers[0].is_empty());
        outcome.reports[0].message.clone()
    };
    let imported = "OpDecorate %missing LinkageAttributes \"missing\" Import
         %plain = OpTypeFunction %void
         %missing = OpFunction %void None %plain
         OpFunctionEnd
         %nothing = OpFunctionCall %void %missing";
    assert_eq!(refusal(imported), "function `missing` has no body: link the module that defines it");
}
