//! Launches: the forms of arguments, their defaults, and what the page is told.

use spvlab_workspace::Session;
use spvlab_workspace::launch::Runner;
use spvlab_workspace::model::{CellIndex, Launch, RunReply, RunRequest, Unit, Workspace};

/// Reads every fourth value of `in`.
const STRIDED: &str = "
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, float %scale, <2 x i32> %pair) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %index = mul i64 %id, 4
  %from = getelementptr float, ptr addrspace(1) %in, i64 %index
  %value = load float, ptr addrspace(1) %from
  %scaled = fmul float %value, %scale
  %to = getelementptr float, ptr addrspace(1) %out, i64 %id
  store float %scaled, ptr addrspace(1) %to
  ret void
}
declare spir_func i64 @_Z13get_global_idj(i32)";

fn workspace(text: &str, arguments: &[&str]) -> Workspace {
    let launch =
        Launch { arguments: arguments.iter().map(|&text| text.to_owned()).collect(), ..Launch::default() };
    Workspace { units: vec![Unit::text("k.ll", text)], launch: Some(launch), ..Workspace::default() }
}

fn bytes_of(argument: &str) -> Result<Vec<u8>, String> {
    let idle = "define spir_kernel void @k(ptr addrspace(1) %data) { ret void }";
    let mut report = Session::new(workspace(idle, &[argument])).run();
    report.problem.map_or_else(|| Ok(report.buffers.remove(0).bytes.unwrap().0), Err)
}

#[test]
fn each_form_gives_its_bytes() {
    assert_eq!(bytes_of("i16:-2, 0x102"), Ok(vec![0xfe, 0xff, 2, 1]));
    assert_eq!(bytes_of("f16:iota:3"), Ok(vec![0, 0, 0, 0x3c, 0, 0x40]));
    assert_eq!(bytes_of("u8x3:fill:2:7"), Ok(vec![7, 7, 7, 0, 7, 7, 7, 0]));
    assert_eq!(bytes_of("hex:00Ff"), Ok(vec![0, 255]));
    assert_eq!(bytes_of("u8:zeros"), Ok(vec![0; 64]));
    assert_ne!(bytes_of("u8:random:8:1"), bytes_of("u8:random:8:2"));
    // The top byte of XXH64 of eight zero bytes, which is 0x34c96acdcadb1bbb.
    assert_eq!(bytes_of("u8:random:1"), Ok(vec![0x34]));
}

#[test]
fn a_wrong_form_is_explained() {
    for (argument, message) in [
        ("u8:256", "`256` is no value of type u8"),
        ("f32x2:1,2,3", "an element of f32x2 takes 2 values"),
        ("iota:many", "expected a count"),
        ("ones:4", "expected values"),
        ("hex:f", "two hexadecimal digits"),
        ("image:4x4", "no image"),
        ("@file", "only the command line reads files"),
    ] {
        let problem = bytes_of(argument).unwrap_err();
        assert!(problem.starts_with("argument 0 (`data`): ") && problem.contains(message), "{problem}");
    }
}

#[test]
fn the_defaults_are_as_long_as_the_kernel_needs() {
    let session = Session::new(workspace(STRIDED, &[]));
    let form = session.launch_form();
    assert_eq!(form.launch.arguments, ["zeros:64", "iota:256", "1.0", "64,64"]);
    assert_eq!((form.launch.global, form.launch.local), (vec![64], vec![64]));
    assert_eq!(form.parameters[1], ("in".to_owned(), "buffer of f32".to_owned()));
    assert_eq!(session.run().findings, []);
}

#[test]
fn the_page_gets_cells_and_their_writers() {
    let mut runner = Runner::default();
    let RunReply::Report(report) =
        runner.answer(RunRequest::Start(Box::new(workspace(STRIDED, &["", "", "-0.5"]))))
    else {
        panic!("a short run ends in one slice");
    };
    assert_eq!((report.buffers[0].changed_cells, report.buffers[0].plot[2]), (64, (2, -4.0)));
    let last = CellIndex { argument: 0, cell: 63 };
    let RunReply::Cells(_, cells) = runner.answer(RunRequest::Cells { first: last, count: 8 }) else {
        panic!()
    };
    assert_eq!((cells.len(), &*cells[0].value, cells[0].before.as_deref()), (1, "-126.0", Some("0.0")));
    let RunReply::Writers(_, writers) = runner.answer(RunRequest::Writers(last)) else { panic!() };
    assert_eq!(writers[0].invocation.as_deref(), Some("invocation 63 of work-group 0"));
    assert_eq!(writers[0].lines[0].message, "store float %scaled, ptr addrspace(1) %to");
    assert!(writers[0].lines[1].message.starts_with("OpStore"));
}
